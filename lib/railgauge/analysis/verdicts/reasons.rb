# frozen_string_literal: true

module Railgauge
  module Analysis
    module Verdicts
      # The reasons for an overall verdict, for programs and logs. They use the names of metrics and caveats.
      class Reasons
        # @rbs @overall: Overall

        #: (Overall) -> void
        def initialize(overall)
          @overall = overall
        end

        #: () -> Array[String]
        def to_a = [*of_primary, *of_guards, *@overall.moves.map(&:to_s), *of_work, *of_caveats]

        private

        #: () -> Array[String]
        def of_primary
          read = @overall.primary_by_weight.map { |comparison| "#{comparison.metric} is #{comparison.word}" }
          read + @overall.unread.map { |metric| "#{metric} has no reading" }
        end

        #: () -> Array[String]
        def of_guards
          proven = @overall.broken_guards.map { |reading| "#{reading.guard} is worse" }
          proven + @overall.likely_losses.map { |reading| "#{reading.guard} is likely worse" }
        end

        #: () -> Array[String]
        def of_work = @overall.differences.map { |difference| "#{difference.action} differs in #{difference.kind}" }

        #: () -> Array[String]
        def of_caveats
          weighty = @overall.caveats.select { |caveat| caveat.undermines || caveat.clause }
          weighty.map { |caveat| [caveat.code, caveat.clause].compact.join(": ") }.uniq
        end
      end
    end
  end
end
