# frozen_string_literal: true

module Railgauge
  module Measuring
    module Script
      # Starts a script's processes for one pilot or round, and stops them again.
      class Launcher
        #: [T] (Trials::Attempt, Pilot) { (_Load) -> T } -> T
        def launch(attempt, pilot)
          start(attempt) { |scripts| yield ScriptGroup.new(scripts, pilot:, random: attempt.random) }
        end

        #: [T] (Trials::Attempt) { (_Subject) -> T } -> T
        def launch_alone(attempt)
          start(attempt) do |scripts|
            result = yield ScriptSubject.new(scripts.fetch(0))
            ScriptProcess.finish_all(scripts)
            result
          end
        end

        # Starts all at once, in the attempt's order, and yields them when each has reached its block.
        #: [T] (Trials::Attempt) { (Array[ScriptProcess]) -> T } -> T
        def start(attempt)
          spawn(attempt, {"seed" => attempt.seed.number, "report" => attempt.workload.report}) do |scripts|
            scripts.each(&:await_block)
            yield scripts
          end
        end

        # Runs a benchmark-ips script to its end without measuring, and gives its reports.
        #: (Staging::Slot) -> Array[ProbeClient::IpsBlock]
        def list_reports(slot)
          attempt = Trials::Attempt.numbered(0, slots: [slot], seed: Seed.new(number: 1))
          spawn(attempt, {"listing" => true}) do |scripts|
            script = scripts.fetch(0)
            script.await_end
            script.events.ips_blocks
          end
        end

        private

        #: [T] (Trials::Attempt, Hash[String, probe_setting]) { (Array[ScriptProcess]) -> T } -> T
        def spawn(attempt, settings)
          scripts = [] #: Array[ScriptProcess]
          attempt.with_fresh_slots do
            attempt.slots.each do |slot|
              scripts << ScriptProcess.new(slot, command_for(slot, settings, attempt.random))
            end
            yield scripts
          ensure
            scripts.each(&:stop)
          end
        end

        #: (Staging::Slot, Hash[String, probe_setting], Random) -> ProbeClient::ProbedCommand
        def command_for(slot, settings, random)
          workload = slot.workload
          # The delay reaches the drivers by way of the guards.
          guarded = !workload.builtin || workload.database_latency_seconds.positive?
          own_settings = settings.merge("guarded" => guarded, "report_index" => slot.variant.report_index)
          own_settings["ractors"] = workload.ractors
          slot.commands.measured_command(own_settings, role: "script", random:) do |channel|
            harness = File.join(ProbeClient::Channel::FOLDER, "script/start.rb")
            [*channel.loading_arguments, "-r", harness, slot.copy_of(workload.script.to_s), *workload.arguments]
          end
        end
      end
    end
  end
end
