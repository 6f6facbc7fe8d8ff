# frozen_string_literal: true

module Railgauge
  module Search
    module Code
      # A file of Ruby or an ERB template, parsed by Prism. The offsets of its nodes are those of the file's bytes.
      class Source
        # A tag that holds code. `<%#` and `<%%` do not.
        ERB_TAG = /(<%(?![#%])(?:==?|-)?)(.*?)(-?%>)|<%.*?%>|<|[^<]+/mn #: Regexp
        # Within a template, `yield` is allowed outside a method.
        OPTIONS = {partial_script: true}.freeze #: Hash[Symbol, bool]

        attr_reader :path #: String
        attr_reader :text #: String

        # @rbs @nodes: Array[Prism::Node]

        #: (String) -> bool
        def self.readable?(path) = path.end_with?(".rb", ".erb", ".jbuilder", ".builder")

        # The code of a template in its place, with all else blanked.
        #: (String) -> String
        def self.ruby_of(template)
          template.b.gsub(ERB_TAG) do |part|
            opening, code, closing = Regexp.last_match&.captures
            next part.tr("^\n", " ") unless opening && code && closing

            # A comment ends with its tag, but one on the last line of its code would hide the semicolon.
            without_comment = code.sub(/(?<=\s)#(?!\{)[^\n"']*\z/n) { |comment| " " * comment.size }
            "#{" " * opening.size}#{without_comment}#{";".ljust(closing.size)}"
          end
        end

        #: (String, String) -> void
        def initialize(path, text)
          require "prism"
          @path = path
          @text = text.b
          result = Prism.parse(System::Utf8.labelled(template? ? Source.ruby_of(text) : text), **OPTIONS)
          @nodes = result.success? ? descendants_of(result.value) : []
        end

        #: () -> bool
        def template? = path.end_with?(".erb")

        # Each before those within it. None if it does not parse.
        #: () -> Array[Prism::CallNode]
        def calls
          @nodes.grep(Prism::CallNode) #: Array[Prism::CallNode]
        end

        # Those whose name stands on that line, as a backtrace has it.
        #: (Integer) -> Array[Prism::CallNode]
        def calls_on(line) = calls.select { |call| call.message_loc&.start_line == line }

        # The calls with a block that holds this node, the outermost first.
        #: (Prism::Node) -> Array[Prism::CallNode]
        def calls_around(node)
          calls.select do |call|
            block = call.block
            block && block.start_offset < node.start_offset && node.end_offset <= block.end_offset
          end
        end

        # The call that is made on what this node gives.
        #: (Prism::Node) -> Prism::CallNode?
        def call_on(node) = calls.find { |call| call.receiver.equal?(node) }

        #: (Integer, Integer) -> String
        def between(from, to) = System::Utf8.labelled(text.byteslice(from...to).to_s)

        #: (Prism::Node) -> String
        def text_of(node) = between(node.start_offset, node.end_offset)

        #: (Integer, Integer, String) -> Edit
        def edit(from, to, text) = Edit.new(path:, from:, to:, text:)

        #: (Prism::Node) -> Array[Prism::Node]
        def descendants_of(node) = [node, *node.compact_child_nodes.flat_map { |child| descendants_of(child) }]
      end
    end
  end
end
