# frozen_string_literal: true

module Railgauge
  module Measuring
    module Backlog
      # What one program leaves undone in a trial, from a count before its timed span and another after its readings.
      class Account
        # Whether it did not survive having its timers fired, as one with a watchdog does not.
        attr_reader :lost #: bool

        # @rbs @program: _Program
        # @rbs @before: ProbeClient::WaitingWork
        # @rbs @findings: Hash[String, Float]

        #: (_Program) -> void
        def initialize(program)
          @program = program
          @before = count
          @findings = {}
          @lost = false
        end

        #: () -> String
        def variant = @program.slot.name

        # The program is of no use for measuring afterwards.
        #: () -> void
        def settle
          after = count
          kept_before = @before.kept
          kept_after = after.kept
          @findings["kept_items"] = (kept_after - kept_before).to_f if kept_before && kept_after
          @findings["undrained_items"] = growth(after)
          drain if after.timers.positive? && may_hasten?
        end

        # For its trial, once the program has ended. Those that are zero are left out.
        #: () -> Hash[String, Float]
        def diagnostics
          seconds = @findings.fetch("backlog_seconds", 0.0) + @program.events.ending_cpu_seconds.to_f
          @findings.merge("backlog_seconds" => seconds).select { |_, amount| amount.positive? }
        end

        private

        #: () -> void
        def drain
          drain = Drain.new(@program)
          @findings["backlog_seconds"] = drain.call
          @findings["backlog_cut_short"] = 1.0 if drain.cut_short
          @findings["undrained_items"] = growth(count)
        rescue TrialFailure
          @findings.delete("backlog_seconds")
          @lost = true
        end

        #: () -> ProbeClient::WaitingWork
        def count = @program.probe.waiting_work(may_hasten: may_hasten?)

        #: (ProbeClient::WaitingWork) -> Float
        def growth(now) = (now.items - @before.items).to_f

        # A nightly job must not be set off on anything that outlasts the trial.
        #: () -> bool
        def may_hasten?
          workload = @program.slot.workload
          sealed = workload.allow.empty? && !workload.shared_database && !workload.shared_cache
          sealed && System::Platform.current.sees_processes?
        end
      end
    end
  end
end
