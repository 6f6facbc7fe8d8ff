# frozen_string_literal: true

module Railgauge
  module Work
    module Changes
      # What Ruby has told of one file, in all the processes of a variant.
      class Marks < Value
        # One piece of code that Ruby compiled under the file's name.
        class Unit < Reading
          defaults source: nil

          # What was evaluated. Nil if the file itself was loaded.
          attr_reader :source #: String?
          # The number that its first line was given.
          attr_reader :first_line #: Integer
          # Those at which Ruby can tell that a statement starts.
          attr_reader :lines #: Array[Integer]

          # From the file's numbers to those within its source.
          #: (Array[Integer]) -> Array[Integer]
          def renumber(numbers) = numbers.map { |line| line - first_line + 1 }
        end

        defaults units: [], started: [], called: []

        attr_reader :units #: Array[Unit]
        # The lines at which a statement has started, and the first lines of the methods that were called.
        attr_reader :started #: Array[Integer]
        attr_reader :called #: Array[Integer]

        # As they are numbered in the source of this unit.
        #: (Unit) -> Marks
        def within(unit)
          own = unit.with(first_line: 1, lines: unit.renumber(unit.lines))
          with(units: [own], started: unit.renumber(started), called: unit.renumber(called))
        end
      end
    end
  end
end
