# frozen_string_literal: true

module Railgauge
  module Work
    module Layouts
      # Takes a body, a script's value or a command's output apart, by what it turns out to be.
      class Output
        MARKUP = %r{\A\s*<[a-zA-Z!?]|</[a-z]\w*>} #: Regexp

        # @rbs @layout: Layout
        # @rbs @masks: Masks

        #: (Layout, Masks) -> void
        def initialize(layout, masks)
          @layout = layout
          @masks = masks
        end

        #: (String, String) -> void
        def read(bytes, place)
          raw = Masks.text_of(bytes)
          return read_lines(Checksums.of_bytes(bytes), place) unless raw

          text = @masks.apply(raw)
          tree = Tree.parse(text) || mended_tree(text, raw)
          if tree
            Tree.new(@layout).read(tree, place)
          elsif text.match?(MARKUP)
            Markup.new(@layout, place).read(text)
          else
            read_lines(text, place)
          end
        end

        private

        # JSON stays JSON, although a pattern or a mask has cut through it.
        #: (String, String) -> json
        def mended_tree(text, raw)
          return if text == raw

          whole = Tree.parse(raw)
          return unless whole

          Tree.parse(text.gsub(Tree::STRAY_COMMA, "")) || Tree.parse(@masks.without_noise(raw)) || whole
        end

        #: (String, String) -> void
        def read_lines(text, place) = text.each_line(chomp: true) { |line| @layout.add("#{place} line", line) }
      end
    end
  end
end
