# frozen_string_literal: true

module Railgauge
  module CLI
    # Says how fit this machine is for measuring. It changes nothing.
    class Doctor < Command
      SAME_TWICE = Experiment.new(
        name: "doctor", max_rounds: 10, exact_rounds: true, workloads: [Workload.builtin("hashes")],
        variants: [Variant.new(name: "one"), Variant.new(name: "other")]
      ) #: Experiment
      UNKNOWN = "not shown by this system" #: String

      #: () -> Integer
      def call
        checkup = examine_machine
        options.json? ? show_json(checkup) : console.show(text_of(checkup))
        ExitCode::DONE
      end

      private

      # The load is read before the test adds to it, and steal time is counted over the test.
      #: () -> Checkup
      def examine_machine
        steadiness = System::CpuSteadiness.new
        host = System::Host.description
        sensitivity = Analysis::Sensitivity.of(measure_same_twice)
        mallocs = Rubies::Malloc::KNOWN.keys.to_h { |name| [name, Rubies::Malloc.find(name)] }
        Checkup.new(
          host:, sensitivity:, mallocs:, pinning: System::Pinning.available?,
          governor: steadiness.governor, turbo: steadiness.turbo, steal: steadiness.steal_share,
          kernel_problem: Fence::Guard.kernel_problem
        )
      end

      #: () -> Run
      def measure_same_twice
        console.tell("Comparing a script with itself, for about half a minute")
        progress = Progress.new(console)
        System::Scratch.open do |scratch|
          Running::Runner.new(SAME_TWICE, out: File.join(scratch, "run"), progress:).call
        ensure
          progress.close
        end
      end

      #: (Checkup) -> void
      def show_json(checkup)
        host = checkup.host.to_h.compact
        machine = checkup.to_h.slice(:governor, :turbo, :steal, :pinning, :mallocs)
        fence = {guard: checkup.guard, guard_reason: checkup.guard_reason}
        console.show_json({**host, **machine, **fence, advice: checkup.advice, aa: checkup.sensitivity.to_h})
      end

      #: (Checkup) -> String
      def text_of(checkup)
        summary = Reports::Text.wrap(summary_of(checkup.sensitivity), rest: "")
        blocks = [table_of(checkup), summary, checkup.advice]
        Reports::Text.paragraphs(blocks)
      end

      #: (Checkup) -> Array[String]
      def table_of(checkup)
        steal = checkup.steal
        mallocs = checkup.mallocs.map { |name, path| path ? name : "no #{name}" }
        rows = [
          row("CPU", checkup.host.cpu),
          row("cores", [checkup.host.cores, checkup.host.machine_cores].compact.join(" of ")),
          *limit_rows(checkup.host),
          row("governor", checkup.governor),
          row("turbo", on_or_off(checkup.turbo)),
          row("steal time", steal && percent(steal)),
          row("load", checkup.host.load_average),
          row("mallocs", mallocs.join(", ")),
          row("guard", "#{checkup.guard}: #{checkup.guard_reason}")
        ]
        Reports::Grid.new(rows, left: [1]).lines
      end

      #: (HostDescription) -> Array[Array[String]]
      def limit_rows(host)
        quota = host.cpu_quota
        bytes = host.memory_limit_bytes
        [
          quota && row("CPU quota", format("%g", quota)),
          bytes && row("memory limit", Reports::Numbers.quantity(bytes.to_f, "B"))
        ].compact
      end

      #: (String, String | Numeric | nil) -> Array[String]
      def row(label, value) = [label, Reports::Text.safe((value || UNKNOWN).to_s)]

      #: (bool?) -> String?
      def on_or_off(switch)
        return if switch.nil?

        switch ? "on" : "off"
      end

      #: (Analysis::Sensitivity) -> String
      def summary_of(sensitivity)
        changes = sensitivity.detectable.map do |minutes, change|
          "#{percent(change)} in #{Reports::Numbers.count(minutes, "minute")}"
        end
        "In an A/A test of a small script, one round's ratio had a spread of #{percent(sensitivity.spread)} " \
          "over #{sensitivity.rounds} rounds. So this machine can see a change of about #{changes.join(", ")}. " \
          "An app's rounds are longer, so it needs more time."
      end

      #: (Float) -> String
      def percent(fraction) = format("%.2f%%", fraction * 100)
    end
  end
end
