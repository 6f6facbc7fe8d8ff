# frozen_string_literal: true

module Railgauge
  module Audit
    module Kinds
      # The program's own methods and templates that take most time, for whatever reason.
      class HotSpots
        CODE = "hot_spot" #: String
        MOST = 5 #: Integer
        LEAST_SHARE = 0.03 #: Float

        # @rbs @evidence: Evidence

        #: (Evidence) -> void
        def initialize(evidence)
          @evidence = evidence
        end

        #: () -> Array[Lead]
        def leads
          costliest = @evidence.profile.ledger.ranked(:app, :wall_s).first(MOST).map do |entry|
            routine = entry.routine
            message = "#{routine.name} is costly, with the libraries that it calls. `railgauge profile` has more."
            seconds = Evidence.seconds_in(entry.app_costs)
            Lead.new(code: CODE, file: routine.file, line: [routine.line.to_i, 1].max, message:, seconds:)
          end
          costliest.select { |lead| lead.seconds >= @evidence.action_seconds * LEAST_SHARE }
        end
      end
    end
  end
end
