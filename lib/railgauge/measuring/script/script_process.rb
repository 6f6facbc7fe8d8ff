# frozen_string_literal: true

require "io/wait"

module Railgauge
  module Measuring
    module Script
      # One trial's script: a fresh process that runs its block when told to. probe/script/iterations.rb is the other
      # end.
      class ScriptProcess
        POLL_SECONDS = 0.1 #: Float

        attr_reader :slot #: Staging::Slot
        attr_reader :probe #: ProbeClient::Questions
        # Of its first iteration. Nil if that was played in slices.
        attr_reader :first_seconds #: Float?

        # @rbs @supervisor: Trials::ProcessSupervisor
        # @rbs @iteration_limit: Trials::TimeLimit
        # @rbs @pid: Integer -- of the process that runs the block
        # @rbs @pipes: Array[File] -- for orders and for replies, once it has reached its block

        # Lets the scripts go on after their blocks, where they may check their results, and waits for their ends.
        # One that has ended already comes last, so that its failure does not cut the others short.
        #: (Array[ScriptProcess]) -> void
        def self.finish_all(scripts)
          ended, living = scripts.partition(&:ended?)
          scripts.each { |script| script.order(0, 0) }
          (living + ended).each(&:await_end)
        end

        #: (Staging::Slot, ProbeClient::ProbedCommand) -> void
        def initialize(slot, probed)
          @slot = slot
          @probe = ProbeClient::Questions.new(probed.channel, self)
          @iteration_limit = Trials::TimeLimit.of_action(slot.workload, "hangs: an iteration did not end")
          @pipes = []
          @first_seconds = nil
          @supervisor = Trials::ProcessSupervisor.new(slot, probed, at: slot.workload.location("script"))
          @pid = @supervisor.warden.pid
        end

        #: () -> Float
        def started_at = @supervisor.started_at

        #: () -> ProbeClient::Events
        def events = @supervisor.channel.events

        #: () -> System::ProcessTree
        def process_tree = @supervisor.process_tree

        #: () -> System::ProcessTree
        def rescan = @supervisor.rescan

        # A script's jobs are never run.
        #: () -> nil
        def jobs = nil

        #: () -> Array[Integer]
        def serving_pids = [@pid]

        #: () -> Array[Setup]
        def prove = probe.proofs.map { |proof| @supervisor.verify(proof) }

        # As a pilot records it.
        #: () -> Setup
        def setup = slot.setup_from(prove.fetch(0))

        #: () -> void
        def await_block
          report = slot.workload.report
          goal = report ? "its report #{report.inspect}" : "run_benchmark"
          @supervisor.wait_until(Trials::TimeLimit.of_boot(slot.workload, "did not reach #{goal}")) { reached?(goal) }
          @pid = events.serving_pids.fetch(0)
          @pipes = %w[orders replies].map { |name| @supervisor.channel.pipe(@pid, name) }
        end

        # Times `samples` runs of `repeat` iterations each. A process's very first iteration is always timed alone.
        #: (Integer, Integer) -> Turn
        def play(samples, repeat)
          play(1, 1) if @supervisor.served.zero? && repeat > 1
          first = @supervisor.served.zero?
          order(samples, repeat)
          await_iteration { replied_within?(POLL_SECONDS) }
          turn = read_reply(samples, repeat)
          @first_seconds = turn.durations.fetch(0) if first
          turn
        end

        # No samples at all end the block.
        #: (Integer, Integer) -> void
        def order(samples, repeat) = @pipes.fetch(0).syswrite([samples, repeat].pack("Q<2"))

        # Polls until the block is true. `spent_seconds` is what the iteration has taken before.
        #: (?spent_seconds: Float) { () -> boolish } -> void
        def await_iteration(spent_seconds: 0.0, &block)
          @supervisor.wait_until(@iteration_limit, spent_seconds:, &block)
        end

        #: (Float) -> bool
        def replied_within?(seconds)
          return true if @pipes.fetch(1).wait_readable(seconds)

          ending = @supervisor.ending
          fail_with("#{ending} in the middle of an iteration") if ending
          false
        end

        #: (Integer, Integer) -> Turn
        def read_reply(samples, repeat)
          reply = @pipes.fetch(1).read(Turn::REPLY_BYTES).to_s
          @supervisor.served += samples * repeat
          Turn.from_reply(reply, samples:, repeat:)
        end

        #: (Symbol) -> void
        def signal(name) = Process.kill(name, @pid)

        #: () -> bool
        def ended? = !@supervisor.ending.nil?

        #: () -> void
        def await_end
          @supervisor.wait_until(Trials::TimeLimit.of_boot(slot.workload, "did not end")) { @supervisor.ending }
          moment = " after its iterations" if @pipes.any?
          ending = @supervisor.ending
          fail_with("#{ending}#{moment}") unless ending&.success?
          @supervisor.check_copies
        end

        #: (String) -> bot
        def fail_with(problem) = @supervisor.fail_with(problem)

        #: () -> void
        def stop
          @supervisor.stop
          @pipes.each(&:close)
        end

        private

        # Its end is read first, because it may announce its block and end in between.
        #: (String) -> bool
        def reached?(goal)
          ending = @supervisor.ending
          return true if events.serving_pids.any?
          return false unless ending

          hint = Config::ScriptReader::HOW_TO_MEASURE if ending.success?
          @supervisor.fail_with("#{ending} before it reached #{goal}", hint:)
        end
      end
    end
  end
end
