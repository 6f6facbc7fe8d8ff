# frozen_string_literal: true

module Railgauge
  module Analysis
    module Load
      # Why one action at a time may hide a difference between the variants of a workload, as its pilot found.
      class Need < Value
        attr_reader :workload #: String
        # What is so of the workload, to follow its name.
        attr_reader :fact #: String

        # Nil if there is no such reason.
        #: (Run, String) -> Need?
        def self.of(run, workload)
          pilot = run.pilot_of(workload)
          return unless pilot && run.experiment.workload(workload)&.mode_traits&.sequential?
          return new(workload:, fact: "mostly waits") if pilot.waits

          new(workload:, fact: "has variants that differ in workers or threads") if sizes_in(pilot).uniq.size > 1
        end

        # Those of another server than Railgauge's Puma are not known.
        #: (Pilot) -> Array[[Integer, Integer]]
        def self.sizes_in(pilot)
          servers = pilot.setups.keys.filter_map { |variant| pilot.setup_of(variant)&.server }
          servers.filter_map do |server|
            threads = server.threads
            [[server.workers.to_i, 1].max, threads] if threads
          end
        end

        #: () -> String
        def note = "#{workload} #{fact}, so it is also tried under load"
      end
    end
  end
end
