# frozen_string_literal: true

module Railgauge
  module Measuring
    module Command
      # Runs a command under each variant in turn. A variant that computes something else is an error, however fast.
      class Launcher
        SHOWN_CHECKSUM_LENGTH = 80 #: Integer

        # Gives a trial of one run for each variant, in the attempt's order.
        #: (Trials::Attempt) -> Array[Trial]
        def run_each(attempt)
          results = attempt.one_by_one.map { |part| CommandRun.new(part).call }
          first = results.fetch(0)
          other = results.find { |result| result.checksum != first.checksum }
          refuse(attempt.workload, other, first) if other
          results.map(&:trial)
        end

        private

        #: (Workload, CommandRun::Result, CommandRun::Result) -> bot
        def refuse(workload, other, first)
          variant = other.trial.variant
          raise MeasureError.new(
            "#{workload.name} computes something else under variant #{variant}: " \
              "its checksum is #{shown(other)}, and that of #{first.trial.variant} is #{shown(first)}",
            at: workload.location("checksum"),
            hint: "speeds can be compared only where the work is the same",
            variant:
          )
        end

        #: (CommandRun::Result) -> String?
        def shown(result) = System::Masking::Known.scrub(result.checksum.to_s)[0, SHOWN_CHECKSUM_LENGTH]
      end
    end
  end
end
