# frozen_string_literal: true

module Railgauge
  module CLI
    # Says how fit this machine is for measuring. It changes nothing.
    class Doctor
      EXPERIMENT = Experiment.new(
        name: "doctor", max_rounds: 10, exact_rounds: true, workloads: [Workload.builtin("hashes")], variants: %w[one other].map { |name| Variant.new(name:) }
      ) #: Experiment
      MOST_STEAL = 0.02 #: Float

      # @rbs @format: String
      # @rbs @console: Console

      #: (format: String, console: Console) -> void
      def initialize(format:, console:)
        @format = format
        @console = console
      end

      #: () -> Integer
      def call
        tuning = System::CpuSteadiness.new
        host = System::Host.description.to_h.compact
        sensitivity = Analysis::Sensitivity.of(same_twice)
        facts = host.merge(governor: tuning.governor, turbo: tuning.turbo, steal: tuning.steal_share, pinning: System::Pinning.available?, mallocs:)
        @console.result((@format == "json") ? Reports::Json.text({format: Reports::Json::FORMAT, **facts, advice: advice(facts), aa: sensitivity.to_h}) : text(facts, sensitivity))
        Main::DONE
      end

      private

      #: () -> Run
      def same_twice
        @console.tell("Comparing a script with itself, for about half a minute")
        progress = Progress.new(@console)
        System::Scratch.open { |folder| Running::Runner.new(EXPERIMENT, out: File.join(folder, "run"), progress:).call }
      ensure
        progress&.close
      end

      #: () -> Hash[String, String?]
      def mallocs = Rubies::Malloc::KNOWN.keys.to_h { |name| [name, Rubies::Malloc.find(name)] }

      #: (Hash[Symbol, untyped]) -> Array[String]
      def advice(facts)
        {
          "The `performance` governor keeps the clock steadier." => facts[:governor] && facts[:governor] != "performance",
          "With turbo on, the clock follows the temperature." => facts[:turbo],
          "The host gives this machine's time to others; a dedicated one is steadier." => facts[:steal].to_f > MOST_STEAL,
          "Other programs were busy when this began." => facts[:load_average].to_f > facts[:cores] / 2.0,
          "Install `taskset`, so that variants can share one core." => !facts[:pinning]
        }.select { |_, due| due }.keys
      end

      #: (Hash[Symbol, untyped]) -> Array[Array[String]]
      def rows(facts)
        {
          "CPU" => facts[:cpu], "cores" => facts[:cores], "governor" => facts[:governor], "turbo" => {true => "on", false => "off"}[facts[:turbo]],
          "steal time" => facts[:steal]&.then { |share| percent(share) }, "load" => facts[:load_average],
          "mallocs" => facts[:mallocs].map { |name, path| path ? name : "no #{name}" }.join(", ")
        }.map { |name, value| [name, Reports::Text.safe((value || "not shown by this system").to_s)] }
      end

      #: (Hash[Symbol, untyped], Analysis::Sensitivity) -> String
      def text(facts, sensitivity)
        sizes = sensitivity.detectable.map { |minutes, change| "#{percent(change)} in #{Reports::Numbers.count(minutes, "minute")}" }
        summary = "In an A/A test of a small script, one round's ratio had a spread of #{percent(sensitivity.spread)} over #{sensitivity.rounds} rounds. " \
          "So this machine can see a change of about #{sizes.join(", ")}. An app's rounds are longer, so it needs more time."
        blocks = [Reports::Grid.new(rows(facts), left: [1]).lines, Reports::Text.wrap(summary, rest: ""), advice(facts)]
        "#{blocks.reject(&:empty?).map { |lines| lines.join("\n") }.join("\n\n")}\n"
      end

      #: (Float) -> String
      def percent(fraction) = format("%.2f%%", fraction * 100)
    end
  end
end
