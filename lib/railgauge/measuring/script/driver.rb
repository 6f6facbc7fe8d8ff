# frozen_string_literal: true

module Railgauge
  module Measuring
    module Script
      # A Ruby script whose block is run in turns, as a kind of workload.
      # @rbs inherits Measuring::Driver[Launcher]
      class Driver < Measuring::Driver
        # A benchmark-ips script stands for each report that it has under the baseline.
        #: (Workload, Experiment, notify: notify) -> Array[Workload]
        def self.expand(workload, experiment, notify:)
          return [workload] unless IpsReports.possible_in?(workload)

          IpsReports.workloads(workload, ips_blocks(workload, experiment, notify:).flat_map(&:labels))
        end

        #: (Workload, Experiment, notify: notify) -> Array[ProbeClient::IpsBlock]
        def self.ips_blocks(workload, experiment, notify:)
          IpsReports.caveats(workload).each { |caveat| notify.call(caveat.message) }
          variants = Staging::Revisions::RubyChoice.new(workload, experiment.variants).settled.first(1)
          self.open(workload, experiment.with(variants:), notify:) do |driver|
            System::MachineLock.hold(waiting: notify) { driver.list_reports }
          end
        end

        #: () -> Array[ProbeClient::IpsBlock]
        def list_reports
          prepare
          data.retry_with_copies { launcher.list_reports(slots.fetch(0)) }
        end

        # @rbs override
        def launcher = Launcher.new

        private

        # @rbs override
        def piloting(&block)
          pilot = until_settled(&block)
          @workload.report ? pilot.with(caveats: pilot.caveats + IpsReports.caveats(@workload)) : pilot
        end

        # @rbs override
        def work_player(pilot) = WorkPlayer.new(launcher, work_check.stage(pilot), pilot)

        # @rbs override
        def with_counts(round, pilot)
          Counts::Passes.new(launcher, attempt_at(round.number, attempt: 0), pilot).add_to(round, asked_metrics)
        end

        # @rbs override
        def modes
          {
            "latency" => [ScriptPilot, Modes::TimedRound],
            "memory" => [Modes::MemoryPilot, Modes::MemoryRound]
          }
        end
      end
    end
  end
end
