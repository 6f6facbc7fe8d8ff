# frozen_string_literal: true

require "psych"

module Railgauge
  module Config
    # Builds Nodes from the YAML parser's events. No Ruby object is loaded, and limits apply before the rest is parsed.
    class YamlTree < Psych::Handler
      MAX_DEPTH = 32 #: Integer
      # The size with every alias written out: bytes of text, and NODE_SIZE for each node.
      MAX_SIZE = 4_000_000 #: Integer
      NODE_SIZE = 100 #: Integer
      TAGS = %w[str int float bool null map seq merge].map { |type| "tag:yaml.org,2002:#{type}" }.freeze #: Array[String]
      NULLS = ["", "~", "null", "Null", "NULL"].freeze #: Array[String]
      QUOTING = "put the text in straight quotes if it is meant as written" #: String

      # @rbs!
      #   type open_node = {anchor: String?, location: Location, children: Array[Node], size_before: Integer}

      # @rbs @file: String
      # @rbs @open: Array[open_node]
      # @rbs @anchors: Hash[String, [Node, Integer]]
      # @rbs @size: Integer
      # @rbs @line: Integer
      # @rbs @root: Node?
      # @rbs @reached: [Integer, Integer]

      #: (String) -> void
      def initialize(file)
        super()
        @file = file
        @open = []
        @anchors = {}
        @size = 0
        @line = 1
        @root = nil
        @reached = [0, 0]
      end

      # Nil if the text holds no value.
      #: (String) -> Node?
      def parse(text)
        Psych::Parser.new(self).parse(text)
        @root
      rescue Psych::SyntaxError => error
        raise SyntaxMistake.new(error, lines: text.lines, reached: @reached).in_file(@file), cause: nil
      end

      #: (Integer, Integer, Integer, Integer) -> void
      def event_location(start_line, _start_column, end_line, end_column)
        @line = start_line + 1
        @reached = [end_line, end_column]
      end

      #: (String, String?, String?, bool, bool, Integer) -> void
      def scalar(text, anchor, tag, _plain, _quoted, style)
        check_tag(tag)
        bare = style == Psych::Nodes::Scalar::PLAIN
        check_bare(text) if bare
        null = tag ? tag.end_with?(":null") : bare && NULLS.include?(text)
        size = grow(NODE_SIZE + text.bytesize)
        add(Node.new(kind: null ? :null : :scalar, text:, location: here), anchor, size)
      end

      # The name is never quoted, since `PASSWORD: *secret` is an alias too.
      #: (String) -> void
      def alias(anchor)
        if @open.any? { |node| node[:anchor] == anchor }
          refuse("an alias is inside its own anchor", "move it out of the value it names")
        end
        node, size = @anchors.fetch(anchor) do
          refuse("an alias (`*`) names no anchor (`&`) above it", Wording.suggestion(anchor, @anchors.keys) || QUOTING)
        end
        add(node.with(location: here), nil, grow(size))
      end

      #: (String?, String?, bool, Integer) -> void
      def start_sequence(anchor, tag, _implicit, _style) = start(anchor, tag)

      #: (String?, String?, bool, Integer) -> void
      def start_mapping(anchor, tag, _implicit, _style) = start(anchor, tag)

      #: () -> void
      def end_sequence = finish { |children, location| Node.list(children, location) }

      #: () -> void
      def end_mapping = finish { |children, location| Node.map(YamlMap.entries(children), location) }

      private

      #: (String?, String?) -> void
      def start(anchor, tag)
        check_tag(tag)
        if @open.size >= MAX_DEPTH
          refuse("values are nested more than #{MAX_DEPTH} deep", "an experiment needs only a few levels")
        end
        @open << {anchor:, location: here, children: [], size_before: @size}
        grow(NODE_SIZE)
      end

      #: () { (Array[Node], Location) -> Node } -> void
      def finish
        closed = @open.pop or return

        add(yield(closed[:children], closed[:location]), closed[:anchor], @size - closed[:size_before])
      end

      #: (Node, String?, Integer) -> void
      def add(node, anchor, size)
        @anchors[anchor] = [node, size] if anchor
        if (parent = @open.last)
          parent[:children] << node
        elsif node.kind != :null
          if @root
            refuse("a second YAML document starts here", "a file holds one experiment: remove the `---` above", at: node.location)
          end
          @root = node
        end
      end

      #: (Integer) -> Integer
      def grow(size)
        @size += size
        if @size > MAX_SIZE
          refuse("the file holds too many values once its aliases are written out", "use fewer aliases within aliases")
        end
        size
      end

      #: (String?) -> void
      def check_tag(tag)
        refuse("YAML tags (`!`), such as those for Ruby objects, are not allowed", QUOTING) if tag && !TAGS.include?(tag)
      end

      # Such text would reach an environment variable as it stands, which is seldom what was meant.
      #: (String) -> void
      def check_bare(text)
        refuse("curly quotes are not quotes in YAML", "type straight ones: \" or '") if text.match?(/\A[“”„‘’]/)
        refuse("ERB (`<%`) is not run in an experiment file", "write the value itself") if text.start_with?("<%")
      end

      #: () -> Location
      def here = Location.new(file: @file, line: @line)

      #: (String, String, ?at: Location) -> bot
      def refuse(message, hint, at: here) = raise(InputError.new(message, at:, hint:))
    end
  end
end
