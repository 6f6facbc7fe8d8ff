# frozen_string_literal: true

require "io/wait"

module Railgauge
  module Measuring
    module Script
      # One trial's script: a fresh process that runs its block when told to. probe/script/iterations.rb is the other end.
      class ScriptProcess
        MOST_SAMPLES = 250 #: Integer
        REPLY_BYTES = 8 * (MOST_SAMPLES + 3) #: Integer
        POLL_SECONDS = 0.1 #: Float
        NAP_SECONDS = 0.002 #: Float

        attr_reader :slot #: Staging::Slot

        # @rbs @watch: Trials::ProcessSupervisor
        # @rbs @channel: ProbeClient::Channel
        # @rbs @child: System::Child
        # @rbs @tree: System::ProcessTree?
        # @rbs @pid: Integer
        # @rbs @pipes: Array[File]

        # Starts all at once, in the order given, and yields them when each has reached its block.
        #: [T] (Array[Staging::Slot], seed: Seed, random: Random) { (Array[ScriptProcess]) -> T } -> T
        def self.supervise(slots, seed:, random:)
          scripts = [] #: Array[ScriptProcess]
          begin
            slots.each(&:renew).each { |slot| scripts << new(slot, {"seed" => seed.number, "report" => slot.workload.report}, random) }
            yield scripts.each(&:await_block)
          ensure
            scripts.each(&:stop)
          end
        end

        # Runs a benchmark-ips script to its end without measuring, for the labels of its reports.
        #: (Staging::Slot) -> Array[String]
        def self.labels(slot)
          slot.renew
          script = new(slot, {"listing" => true}, Random.new(1))
          script.await_end
          script.labels
        ensure
          script&.stop
        end

        #: (Staging::Slot, Hash[String, untyped], Random) -> void
        def initialize(slot, settings, random)
          @slot = slot
          command, @channel = slot.measured(settings.merge("guarded" => slot.copied? && !slot.workload.builtin), random:) do |channel|
            [*channel.arguments("script/start.rb").insert(2, "-r"), slot.own(slot.workload.script.to_s), *slot.workload.arguments]
          end
          @watch = Trials::ProcessSupervisor.new(slot, @channel)
          @pipes = []
          @child = System::Child.new(command, output: slot.log)
          @pid = @child.pid
        end

        #: () -> String
        def name = slot.name

        #: () -> Array[String]
        def labels = @channel.events("reports").flat_map { |event| event.fetch("labels") }

        #: () -> void
        def await_block
          report = slot.workload.report
          goal = report ? "its report #{report.inspect}" : "run_benchmark"
          waiting("did not reach #{goal}", "boot_timeout", slot.workload.boot_timeout_seconds) do
            ended = @child.ending
            next true if (@pid = @channel.pids("serving").first || 0).positive?

            @watch.fail_with("#{ended} before it reached #{goal}", hint: ("a script calls `run_benchmark { ... }` or `Benchmark.ips`" if @child.status&.success?)) if ended
          end
          @pipes = %w[orders replies].map { |pipe| @channel.pipe(@pid, pipe) }
        end

        # Times `samples` runs of `repeat` iterations each.
        #: (Integer, Integer) -> Turn
        def play(samples, repeat)
          order(samples, repeat)
          iterating { replied?(POLL_SECONDS) }
          reply(samples, repeat)
        end

        #: (Integer, Integer) -> void
        def order(samples, repeat) = @pipes.fetch(0).syswrite([samples, repeat].pack("Q<2"))

        # Until the block is true. `spent` is what the iteration has taken before.
        #: (?spent: Float) { () -> bool } -> void
        def iterating(spent: 0.0, &block) = waiting("hangs: an iteration did not end", "timeout", slot.workload.request_timeout_seconds, spent:, &block)

        #: (Float) -> bool
        def replied?(seconds)
          return true if @pipes.fetch(1).wait_readable(seconds)

          @child.ending&.then { |ending| @watch.fail_with("#{ending} in the middle of an iteration") } || false
        end

        #: (Integer, Integer) -> Turn
        def reply(samples, repeat)
          allocations, looping, ended, *each = @pipes.fetch(1).read(REPLY_BYTES).to_s.unpack("Q<#{samples + 3}").map { |number| number.to_f }
          @watch.served += samples * repeat
          Turn.new(repeat:, allocations: allocations.to_i, loop_seconds: looping.to_f / 1e9, ended_at: ended.to_f / 1e9, seconds: each.map { |nanoseconds| nanoseconds / 1e9 })
        end

        #: (Symbol) -> void
        def signal(name) = Process.kill(name, @pid)

        # Lets the script go on after its block, where it may check its result.
        #: () -> void
        def release = order(0, 0)

        #: () -> void
        def await_end
          waiting("did not end", "boot_timeout", slot.workload.boot_timeout_seconds) { @child.status }
          @watch.fail_with("#{@child.ending}#{" after its iterations" if @pipes.any?}") unless @child.status&.success?
          Staging::CopyWanted.check(slot, @channel)
        end

        #: () -> System::ProcessTree
        def tree = @tree ||= @child.tree

        #: () -> System::ProcessTree
        def rescan = @tree = @child.tree

        #: (String) -> Hash[String, untyped]
        def ask(question) = @channel.ask(@pid, question) || @watch.fail_with("stopped answering the probe")

        #: () -> Hash[String, untyped]
        def prove = @watch.prove(ask("proof"))

        #: () -> void
        def stop
          @child.stop
          @pipes.each(&:close)
          slot.services.stop
        end

        private

        # Until the block is true.
        #: (String, String, Float, ?spent: Float) { () -> untyped } -> void
        def waiting(problem, key, limit, spent: 0.0)
          deadline = System::Clock.now + limit - spent
          until System::Clock.now > deadline
            return if yield.tap { @watch.check_output }

            sleep(NAP_SECONDS)
          end
          @watch.fail_with("#{problem} within #{format("%g", limit)} s", hung: true, hint: "if it needs longer, raise the workload's #{key}")
        end
      end
    end
  end
end
