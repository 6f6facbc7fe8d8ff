# frozen_string_literal: true

module Railgauge
  module Search
    module Gems
      # A Gemfile, as text that can take some of its `gem` lines from another.
      class Gemfile
        # Their blocks hold for the gems within, wherever those stand.
        SETTINGS = %i[group platforms platform source git github path install_if].freeze #: Array[Symbol]

        # @rbs @source: Code::Source

        #: (String) -> void
        def initialize(text)
          @source = Code::Source.new("Gemfile", text)
        end

        # The order in which gems are required stays as it is, and new ones come last.
        #: (Array[String], from: Gemfile) -> String
        def taking(names, from:)
          differing = names.reject { |name| declarations_of(name) == from.declarations_of(name) }
          edits = differing.flat_map { |name| edits_for(name, from) }
          Code::Edit.apply(@source.text, edits)
        end

        protected

        # For each time that a gem is named: the starts of the blocks around it, and then its own line.
        #: (String) -> Array[Array[String]]
        def declarations_of(name)
          calls_for(name).map do |call|
            settings = @source.calls_around(call).select { |outer| SETTINGS.include?(outer.name) }
            starts = settings.map { |outer| "#{@source.between(outer.start_offset, outer.block&.start_offset.to_i)}do" }
            [*starts, @source.text_of(call)]
          end
        end

        private

        #: (String) -> Array[Prism::CallNode]
        def calls_for(name)
          @source.calls.select do |call|
            first = call.arguments&.arguments&.first
            call.name == :gem && first.is_a?(Prism::StringNode) && first.unescaped == name
          end
        end

        #: (String, Gemfile) -> Array[Code::Edit]
        def edits_for(name, other)
          wanted = other.declarations_of(name)
          in_place = blocks_of(wanted) == blocks_of(declarations_of(name))
          replaced = calls_for(name).each_with_index.map do |call, index|
            @source.edit(call.start_offset, call.end_offset, in_place ? wanted.fetch(index).fetch(-1) : "nil")
          end
          in_place ? replaced : replaced + wanted.map { |lines| appended(lines) }
        end

        #: (Array[Array[String]]) -> Array[Array[String]]
        def blocks_of(declarations) = declarations.map { |lines| lines.first(lines.size - 1) }

        #: (Array[String]) -> Code::Edit
        def appended(lines)
          size = @source.text.bytesize
          @source.edit(size, size, ["", *lines, *["end"] * (lines.size - 1), ""].join("\n"))
        end
      end
    end
  end
end
