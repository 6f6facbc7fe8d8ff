# frozen_string_literal: true

require "psych"

module Railgauge
  module Config
    module Yaml
      # Builds Nodes from the YAML parser's events.
      # No Ruby object is loaded, and limits apply before the rest is parsed.
      class TreeBuilder < Psych::Handler
        # A list or a map whose end is still to come.
        class OpenCollection < Value
          attr_reader :anchor #: String?
          attr_reader :location #: Location
          attr_reader :children #: Array[Node]
          attr_reader :size_before #: Integer
        end

        # What an anchor names, and how much each alias of it adds to the tree.
        class Anchored < Value
          attr_reader :node #: Node
          attr_reader :size #: Integer
        end

        MAX_DEPTH = 32 #: Integer
        # The size with every alias written out: bytes of text, and NODE_SIZE for each node.
        MAX_SIZE = 4_000_000 #: Integer
        NODE_SIZE = 100 #: Integer
        TYPES = %w[str int float bool null map seq merge].freeze #: Array[String]
        TAGS = TYPES.map { |type| "tag:yaml.org,2002:#{type}" }.freeze #: Array[String]
        NULLS = ["", "~", "null", "Null", "NULL"].freeze #: Array[String]
        CURLY_QUOTE = /\A[“”„‘’]/ #: Regexp
        QUOTING_HINT = "put the text in straight quotes if it is meant as written" #: String

        # @rbs @file: String
        # @rbs @open: Array[OpenCollection]
        # @rbs @anchors: Hash[String, Anchored]
        # @rbs @size: Integer
        # @rbs @line: Integer
        # @rbs @root: Node?
        # @rbs @reached: SyntaxMistake::Position

        # Nil if the file holds no value.
        #: (String) -> Node?
        def self.read(file) = new(file).parse(SourceText.new(file).read)

        #: (String) -> void
        def initialize(file)
          super()
          @file = file
          @open = []
          @anchors = {}
          @size = 0
          @line = 1
          @root = nil
          @reached = SyntaxMistake::Position.new(row: 0, column: 0)
        end

        #: (String) -> Node?
        def parse(text)
          Psych::Parser.new(self).parse(text)
          @root
        rescue Psych::SyntaxError => error
          raise SyntaxMistake.new(error, lines: text.lines, reached: @reached).error_in(@file), cause: nil
        end

        # The parser calls this before each of the events below.
        #: (Integer, Integer, Integer, Integer) -> void
        def event_location(start_row, _start_column, end_row, end_column)
          @line = start_row + 1
          @reached = SyntaxMistake::Position.new(row: end_row, column: end_column)
        end

        #: (String, String?, String?, bool, bool, Integer) -> void
        def scalar(text, anchor, tag, _plain, _quoted, style)
          check_tag(tag)
          bare = style == Psych::Nodes::Scalar::PLAIN
          check_bare_text(text) if bare
          null = tag ? tag.end_with?(":null") : bare && NULLS.include?(text)
          size = NODE_SIZE + text.bytesize
          grow_by(size)
          add_node(Node.new(kind: null ? :null : :scalar, text:, location: here), anchor:, size:)
        end

        #: (String) -> void
        def alias(anchor)
          anchored = find_anchored(anchor)
          grow_by(anchored.size)
          add_node(anchored.node.with(location: here), anchor: nil, size: anchored.size)
        end

        #: (String?, String?, bool, Integer) -> void
        def start_sequence(anchor, tag, _implicit, _style) = open_collection(anchor, tag)

        #: (String?, String?, bool, Integer) -> void
        def start_mapping(anchor, tag, _implicit, _style) = open_collection(anchor, tag)

        #: () -> void
        def end_sequence
          close_collection { |children, location| Node.list(children, location) }
        end

        #: () -> void
        def end_mapping
          close_collection { |children, location| Node.map(Mapping.new(children).entries, location) }
        end

        private

        #: (String?, String?) -> void
        def open_collection(anchor, tag)
          check_tag(tag)
          if @open.size >= MAX_DEPTH
            refuse("values are nested more than #{MAX_DEPTH} deep", hint: "an experiment needs only a few levels")
          end
          children = [] #: Array[Node]
          @open << OpenCollection.new(anchor:, location: here, children:, size_before: @size)
          grow_by(NODE_SIZE)
        end

        #: () { (Array[Node], Location) -> Node } -> void
        def close_collection
          collection = @open.pop
          return unless collection

          node = yield(collection.children, collection.location)
          add_node(node, anchor: collection.anchor, size: @size - collection.size_before)
        end

        #: (Node, anchor: String?, size: Integer) -> void
        def add_node(node, anchor:, size:)
          @anchors[anchor] = Anchored.new(node:, size:) if anchor
          parent = @open.last
          parent ? parent.children << node : add_document(node)
        end

        # An empty one, as after a closing `---`, does not count.
        #: (Node) -> void
        def add_document(node)
          return if node.null?

          if @root
            refuse("a second YAML document starts here",
              hint: "a file holds one experiment: remove the `---` above", at: node.location)
          end
          @root = node
        end

        # The name is never quoted, since `PASSWORD: *secret` is an alias too.
        #: (String) -> Anchored
        def find_anchored(anchor)
          if @open.any? { |collection| collection.anchor == anchor }
            refuse("an alias is inside its own anchor", hint: "move it out of the value it names")
          end
          @anchors.fetch(anchor) do
            hint = Wording.suggestion(anchor, @anchors.keys) || QUOTING_HINT
            refuse("an alias (`*`) names no anchor (`&`) above it", hint:)
          end
        end

        #: (Integer) -> void
        def grow_by(size)
          @size += size
          return if @size <= MAX_SIZE

          refuse("the file holds too many values once its aliases are written out",
            hint: "use fewer aliases within aliases")
        end

        #: (String?) -> void
        def check_tag(tag)
          return if tag.nil? || TAGS.include?(tag)

          refuse("YAML tags (`!`), such as those for Ruby objects, are not allowed", hint: QUOTING_HINT)
        end

        # Such text would reach an environment variable as it stands, which is seldom what was meant.
        #: (String) -> void
        def check_bare_text(text)
          if text.match?(CURLY_QUOTE)
            refuse("curly quotes are not quotes in YAML", hint: "type straight ones: \" or '")
          elsif text.start_with?("<%")
            refuse("ERB (`<%`) is not run in an experiment file", hint: "write the value itself")
          end
        end

        #: () -> Location
        def here = Location.new(file: @file, line: @line)

        #: (String, hint: String, ?at: Location) -> bot
        def refuse(message, hint:, at: here) = raise(InputError.new(message, at:, hint:))
      end
    end
  end
end
