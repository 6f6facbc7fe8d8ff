# frozen_string_literal: true

require "io/wait"

module Railgauge
  module Workloads
    # One trial's script: a fresh process that runs its block when told to. probe/script/iterations.rb is the other end.
    class ScriptProcess
      MOST_SAMPLES = 250 #: Integer
      REPLY_BYTES = 8 * (MOST_SAMPLES + 2) #: Integer
      POLL_SECONDS = 0.1 #: Float
      NAP_SECONDS = 0.002 #: Float

      attr_reader :slot #: Slot

      # @rbs @watch: Watch
      # @rbs @channel: Probing::Channel
      # @rbs @child: System::Child
      # @rbs @tree: System::ProcessTree?
      # @rbs @pid: Integer
      # @rbs @pipes: Array[File]

      # Starts all at once, in the order given, and yields them when each has reached its block.
      #: [T] (Array[Slot], seed: Seed, random: Random) { (Array[ScriptProcess]) -> T } -> T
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
      #: (Slot) -> Array[String]
      def self.labels(slot)
        slot.renew
        script = new(slot, {"listing" => true}, Random.new(1))
        script.await_end
        script.labels
      ensure
        script&.stop
      end

      #: (Slot, Hash[String, untyped], Random) -> void
      def initialize(slot, settings, random)
        @slot = slot
        command, @channel = slot.measured(settings.merge("guarded" => slot.copied? && !slot.workload.builtin), random:) do |channel|
          [*channel.arguments("script/start.rb").insert(2, "-r"), slot.own(slot.workload.script.to_s), *slot.workload.arguments]
        end
        @watch = Watch.new(slot, @channel)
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
        waiting("hangs: an iteration did not end", "timeout", slot.workload.request_timeout_seconds) do
          @pipes.fetch(1).wait_readable(POLL_SECONDS) || @child.ending&.then { |ending| @watch.fail_with("#{ending} in the middle of an iteration") }
        end
        numbers = @pipes.fetch(1).read(REPLY_BYTES).to_s.unpack("Q<#{samples + 2}") #: untyped
        @watch.served += samples * repeat
        Turn.new(repeat:, allocations: numbers[0], loop_seconds: numbers[1] / 1e9, seconds: numbers.drop(2).map { |nanoseconds| nanoseconds / 1e9 })
      end

      # Lets the script go on after its block, where it may check its result.
      #: () -> void
      def release = order(0, 0)

      #: () -> void
      def await_end
        waiting("did not end", "boot_timeout", slot.workload.boot_timeout_seconds) { @child.status }
        @watch.fail_with("#{@child.ending}#{" after its iterations" if @pipes.any?}") unless @child.status&.success?
        CopyWanted.check(slot, @channel)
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

      #: (Integer, Integer) -> void
      def order(samples, repeat) = @pipes.fetch(0).syswrite([samples, repeat].pack("Q<2"))

      # Until the block is true.
      #: (String, String, Float) { () -> untyped } -> void
      def waiting(problem, key, limit)
        deadline = System::Clock.now + limit
        until yield.tap { @watch.check_output }
          sleep(NAP_SECONDS)
          @watch.fail_with("#{problem} within #{format("%g", limit)} s", hung: true, hint: "if it needs longer, raise the workload's #{key}") if System::Clock.now > deadline
        end
      end
    end
  end
end
