# frozen_string_literal: true

module Railgauge
  module Measuring
    module Script
      # A Ruby script whose block is run in turns, as a kind of workload.
      class Driver < Measuring::Driver
        MODES = {"latency" => [ScriptPilot, ScriptRound], "memory" => [Modes::MemoryPilot, Modes::MemoryRound]}.freeze #: Hash[String, untyped]
        IPS = %r{Benchmark\.ips|require\s*\(?["']benchmark/ips} #: Regexp
        MOST_REPORTS = 64 #: Integer

        #: (Experiment, notify: notify) -> Experiment
        def self.expanded(experiment, notify:) = experiment.with(workloads: experiment.workloads.flat_map { |workload| parts(workload, experiment, notify:) })

        # The workload, or one for each report of a benchmark-ips script, which only running it can tell.
        #: (Workload, Experiment, notify: notify) -> Array[Workload]
        def self.parts(workload, experiment, notify:)
          file = workload.script
          return [workload] unless file && workload.report.nil? && !workload.builtin && File.binread(file).match?(IPS)

          System::Scratch.open do |folder|
            script = new(workload, experiment.with(variants: [experiment.baseline]), folder:, notify:)
            System::MachineLock.hold(waiting: notify) { script.reports }
          ensure
            script&.close
          end
        end

        # A workload for each report that it has under the first variant.
        #: () -> Array[Workload]
        def reports
          prepare
          labels = data.providing { ScriptProcess.labels(slots.fetch(0)) }
          raise InputError.new("#{@workload.name} has #{labels.size} reports, and the most is #{MOST_REPORTS}", at: @workload.location) if labels.size > MOST_REPORTS
          return [@workload] if labels.empty?

          labels.each_with_object([]) do |label, found|
            found << @workload.with(report: label, name: Config::Name.free(Config::Name.from("#{@workload.name}: #{label}", length: 58), found.map(&:name)))
          end
        end

        private

        # A round of memory is the same for an app, whose scenario goes here.
        #: () -> Array[untyped]
        def context = (@workload.mode == "memory") ? [nil] : []
      end
    end
  end
end
