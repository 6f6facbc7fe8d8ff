# frozen_string_literal: true

module Railgauge
  module Measuring
    module Command
      # One run of a command, from its spawn to its exit, with all that it starts.
      class CommandProcess
        SAMPLE_SECONDS = 0.02 #: Float
        # Of memory over time. The gaps between them grow with the command's age.
        MOST_SAMPLES = 60 #: Integer
        COUNTERS = %w[allocations gc_count gc_time].freeze #: Array[String]

        # @rbs @watch: Trials::ProcessSupervisor
        # @rbs @slot: Staging::Slot
        # @rbs @command: System::Command
        # @rbs @channel: ProbeClient::Channel
        # @rbs @peak_bytes: Integer
        # @rbs @cpu_seconds: Float
        # @rbs @samples: Array[Hash[String, untyped]]

        #: (Staging::Slot, Random) -> void
        def initialize(slot, random)
          @slot = slot
          slot.renew
          @command, @channel = CommandWords.new(slot).command(random)
          @watch = Trials::ProcessSupervisor.new(slot, @channel)
          @peak_bytes = 0
          @cpu_seconds = 0.0
          @samples = []
        end

        # The trial of this one run, and what it printed as its checksum.
        #: () -> [Trial, String?]
        def call
          readings = run
          rubies = @channel.events("lifetime").to_h { |event| [event.fetch("pid"), event] }.values
          output = CommandOutput.new(@slot, @watch)
          totals = rubies.filter_map { |event| event["totals"] }
          readings.merge!(counted(totals), highest, output.metrics, {"peak_rss" => [@peak_bytes, *rubies.filter_map { |event| event["peak_rss"] }].max.to_f}.select { |_, bytes| bytes.positive? })
          counters = App::Meter.counters(totals.map { |each| each.fetch("stats") })
          [Trial.new(variant: @slot.name, readings:, durations: [readings.fetch("time")], proofs: proofs(rubies), counters:, memory: curve), output.checksum]
        end

        private

        # The kernel adds up the CPU time of all that was waited for, and samples catch what was not.
        #: () -> Hash[String, Float]
        def run
          waited = children_seconds
          child = start
          started = System::Clock.now
          waiter = Thread.new { child.wait.then { System::Clock.now } }
          sample(child, started) until waiter.join(SAMPLE_SECONDS)
          @watch.check_output
          @watch.fail_with(child.ending.to_s) unless child.status&.success?
          {"time" => waiter.value - started, "cpu_time" => [children_seconds - waited, @cpu_seconds].max.to_f}
        ensure
          waiter&.kill&.join
          child&.stop
          @slot.services.stop
        end

        #: () -> System::Child
        def start
          System::Child.new(@command, output: @slot.log)
        rescue Errno::ENOENT, Errno::EACCES, Errno::ENOEXEC => error
          raise InputError.new("cannot run `#{@command.argv.fetch(0)}`: #{System::Reason.of(error)}", at: @slot.workload.location("command"), hint: "a path starts from the workload's `dir`")
        end

        #: () -> Float
        def children_seconds = Process.times.to_a.drop(2).sum(0.0)

        #: (System::Child, Float) -> void
        def sample(child, started)
          tree = child.tree
          @peak_bytes = [@peak_bytes, tree.resident_bytes].max.to_i
          # Those that were waited for are read first, so that none counts twice.
          @cpu_seconds = [@cpu_seconds, tree.reaped_cpu_seconds + tree.cpu_seconds.to_f].max.to_f
          note_memory(tree, System::Clock.now - started) if @slot.workload.mode == "memory"
          @watch.check_output
          limit = @slot.workload.request_timeout_seconds
          @watch.fail_with("hangs: it did not end within #{format("%g", limit)} s", final: true, hint: "if it needs longer, raise the workload's timeout") if System::Clock.now - started > limit
        end

        #: (System::ProcessTree, Float) -> void
        def note_memory(tree, seconds)
          return if seconds < @samples.last&.fetch("at").to_f * (1 + 1.0 / MOST_SAMPLES)

          Turns::TurnScheduler.check_memory
          @samples << Trials::MemorySampler.of(tree, tree.pids.map { |pid| {"pid" => pid} }, at: seconds.round(3).to_f)
        end

        # Evenly spaced, and without the last moments, in which a command gives its memory back.
        #: () -> Array[Hash[String, untyped]]
        def curve
          length = @samples.last&.fetch("at").to_f * 0.95
          @samples.select { |sample| sample["at"] <= length }.uniq { |sample| (sample["at"] / length * MOST_SAMPLES).floor }
        end

        #: () -> Hash[String, Float]
        def highest = @samples.empty? ? {} : %w[pss rss private].to_h { |name| [name, @samples.map { |sample| sample.fetch(name) }.max.to_f] }

        #: (Array[Hash[String, untyped]]) -> Hash[String, Float]
        def counted(totals) = COUNTERS.select { |name| totals.any? && totals.all? { |each| each[name] } }.to_h { |name| [name, totals.sum(0.0) { |each| each[name] }] }

        # Every Ruby that it ran must have the settings, and there must be one if any setting is Ruby's.
        #: (Array[Hash[String, untyped]]) -> Array[Hash[String, untyped]]
        def proofs(rubies)
          variant = @slot.launch.variant
          if rubies.empty? && (variant.ruby || variant.build || variant.jit || (variant.ruby_flags + variant.requires + @slot.launch.gc.keys).any?)
            raise MeasureError.new("#{@slot.workload.name} ran no Ruby that loads the probe, so the settings of variant #{variant.name} had no effect",
              at: @slot.workload.location("command"), hint: "the command must find Ruby as `ruby` on PATH, and pass RUBYOPT and RUBYLIB on")
          end
          rubies.map { |event| @watch.prove(event.fetch("proof").compact) }.uniq
        end
      end
    end
  end
end
