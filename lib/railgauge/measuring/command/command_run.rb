# frozen_string_literal: true

module Railgauge
  module Measuring
    module Command
      # One run of a command under one variant, made into a trial.
      class CommandRun
        # The trial of this one run, and what it printed as its checksum.
        class Result < Value
          attr_reader :trial #: Trial
          attr_reader :checksum #: String?
        end

        COUNTERS = %w[allocations gc_count gc_time].freeze #: Array[String]

        # @rbs @attempt: Trials::Attempt
        # @rbs @slot: Staging::Slot
        # @rbs @throttling: Trials::Throttling

        # The attempt has just the one variant.
        #: (Trials::Attempt) -> void
        def initialize(attempt)
          @attempt = attempt
          @slot = attempt.slots.fetch(0)
          @throttling = Trials::Throttling.new
        end

        #: () -> Result
        def call
          process = @attempt.with_fresh_slots do
            probed = CommandWords.new(@slot).probed_command(@attempt.random)
            Trials::QuotaRests.new.rest
            @throttling.watch { CommandProcess.run(@slot, probed) }
          end
          output = CommandOutput.new(@slot, process.supervisor)
          Result.new(trial: trial_of(process, output), checksum: output.checksum)
        end

        private

        #: (CommandProcess, CommandOutput) -> Trial
        def trial_of(process, output)
          rubies = process.supervisor.channel.events.lifetimes
          times = {"time" => process.seconds, "cpu_time" => process.cpu_seconds}
          throttled = @throttling.diagnostics(timed_seconds: process.seconds)
          Trial.new(
            variant: @slot.name,
            readings: times.merge(counted(rubies), process.memory.highest, output.metrics, peak_rss(process, rubies)),
            durations: [process.seconds],
            diagnostics: throttled.merge(Trial::RSS_BESIDE_LARGEST => process.bytes_beside_largest.to_f),
            proofs: prove(rubies, process.supervisor).map(&:to_stored),
            counters: ProbeClient::Totals.sum(rubies.filter_map { |ruby| ruby.stats&.counters }),
            memory: process.memory.curve.map(&:to_stored)
          )
        end

        # Sums of what every Ruby that exited in order has counted.
        #: (Array[ProbeClient::Lifetime]) -> Hash[String, Float]
        def counted(rubies)
          counts = rubies.filter_map { |ruby| ruby.counters&.by_metric }
          common = COUNTERS.select { |metric| counts.all? { |count| count.key?(metric) } }
          ProbeClient::Totals.sum(counts).slice(*common)
        end

        #: (CommandProcess, Array[ProbeClient::Lifetime]) -> Hash[String, Float]
        def peak_rss(process, rubies)
          bytes = [process.peak_bytes, *rubies.filter_map(&:peak_rss)].max.to_f
          bytes.positive? ? {"peak_rss" => bytes} : {}
        end

        # Every Ruby that it ran must have the settings, and there must be one if any setting is Ruby's.
        #: (Array[ProbeClient::Lifetime], Trials::ProcessSupervisor) -> Array[Setup]
        def prove(rubies, supervisor)
          refuse_idle_settings if rubies.empty? && ruby_settings?
          rubies.map { |ruby| supervisor.verify(ruby.proof) }.uniq
        end

        #: () -> bool
        def ruby_settings?
          variant = @slot.variant
          return true if variant.ruby || variant.build || variant.jit

          variant.ruby_flags.any? || variant.requires.any? || @slot.launch.gc.any?
        end

        #: () -> bot
        def refuse_idle_settings
          workload = @slot.workload
          raise MeasureError.new(
            "#{workload.name} ran no Ruby that loads the probe, so the settings of variant #{@slot.name} had no effect",
            at: workload.location("command"),
            hint: "the command must find Ruby as `ruby` on PATH, and pass RUBYOPT and RUBYLIB on",
            variant: @slot.name
          )
        end
      end
    end
  end
end
