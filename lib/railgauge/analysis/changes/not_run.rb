# frozen_string_literal: true

module Railgauge
  module Analysis
    module Changes
      # The caveat of a change whose files were loaded, although none of its lines ran.
      module NotRun
        # Where no changed file was even opened, the pilot has said so already. A boot pays for all code that it loads.
        #: (Pilot, Workload) -> Array[Caveat]
        def self.caveats(pilot, workload)
          return [] if workload.mode_traits.times_boot

          unopened = pilot.caveats.select { |caveat| caveat.code == Caveat::CHANGE_NOT_RUN }.map(&:variant)
          unrun = pilot.changes.select { |trace| trace.unrun_files.any? && !unopened.include?(trace.variant) }
          unrun.map { |trace| caveat(trace, workload) }
        end

        #: (TracedChange, Workload) -> Caveat
        def self.caveat(trace, workload)
          watched = "#{trace.actions} #{workload.unit}#{"s" unless trace.actions == 1}"
          message = "None of the lines that differ between #{trace.baseline} and #{trace.variant} ran in " \
            "#{watched} of #{workload.name}, so this result says nothing about the change to " \
            "#{FileNames.few(trace.unrun_files)}."
          Caveat.new(code: Caveat::CHANGE_NOT_RUN, message:, workload: workload.name, variant: trace.variant)
        end

        private_class_method :caveat
      end
    end
  end
end
