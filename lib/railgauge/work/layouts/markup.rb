# frozen_string_literal: true

module Railgauge
  module Work
    module Layouts
      # Takes HTML or XML apart. A tag's or a text's place is the path of elements around it. Spacing and comments do
      # not count.
      class Markup
        PIECE = %r{<!--.*?(?:-->|\z)|</?[a-zA-Z][^<>]*+>|[^<]++|<}m #: Regexp
        TAG_NAME = %r{\A</?([a-zA-Z][\w:-]*)} #: Regexp
        # One with a digit is taken to name a single row.
        LABEL = /\s(?:id|class)=["']([a-zA-Z_-]+)["' ]/ #: Regexp
        EMPTY_ELEMENTS = %w[area base br col embed hr img input link meta source track wbr].freeze #: Array[String]
        # These end where the next of their name starts.
        SELF_ENDING = %w[li p td th tr option dt dd].freeze #: Array[String]
        CELLS = %w[td th].freeze #: Array[String]
        MOST_DEPTH = 64 #: Integer

        # @rbs @layout: Layout
        # @rbs @root: String
        # @rbs @names: Array[String] -- of the open elements
        # @rbs @paths: Array[String] -- of the same
        # @rbs @column: Integer

        #: (Layout, String) -> void
        def initialize(layout, root)
          @layout = layout
          @root = root
          @names = []
          @paths = []
          @column = 0
        end

        #: (String) -> void
        def read(text)
          text.scan(PIECE) do |match|
            piece = match.to_s
            name = piece[TAG_NAME, 1]&.downcase
            if name
              piece.start_with?("</") ? close(name) : enter(name, piece)
            elsif !piece.start_with?("<!--")
              add_text(piece)
            end
          end
        end

        private

        #: () -> String
        def path = @paths.last || @root

        #: (String, String) -> void
        def enter(name, tag)
          close(name) if @names.last == name && SELF_ENDING.include?(name)
          @column = 0 if name == "tr"
          column = (@column += 1) if CELLS.include?(name)
          own_path = "#{path}>#{name}#{column}.#{tag[LABEL, 1]}"
          add(own_path, one_line(tag).sub(%r{ ?/>\z}, ">"))
          return if EMPTY_ELEMENTS.include?(name) || tag.end_with?("/>") || @names.size >= MOST_DEPTH

          @names << name
          @paths << own_path
        end

        #: (String) -> void
        def close(name)
          depth = @names.rindex(name)
          return unless depth

          @names = @names.first(depth)
          @paths = @paths.first(depth)
        end

        #: (String) -> void
        def add_text(text)
          line = one_line(text)
          add("#{path} text", line) unless line.empty?
        end

        #: (String) -> String
        def one_line(text) = text.tr("\t\r\n", " ").squeeze(" ").strip

        #: (String, String) -> void
        def add(place, line)
          @layout.add(place, line)
          @layout.add("#{@root} order#{Layout::DETAIL}", place.delete_prefix("#{@root}>"))
        end
      end
    end
  end
end
