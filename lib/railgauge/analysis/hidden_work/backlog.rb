# frozen_string_literal: true

module Railgauge
  module Analysis
    module HiddenWork
      # The caveat of a variant that ends its trials with more work undone than its rival.
      class Backlog
        # Waking threads and exiting cost less than this.
        LEAST_SECONDS = 0.005 #: Float
        FEWEST_ITEMS = 5 #: Integer
        # Of the actions. Fewer items than this may only be those under way.
        PILING_SHARE = 0.1 #: Float
        # Collections grow for many reasons, so they must keep closer step with the actions.
        KEEPING_SHARE = 0.5 #: Float
        FEWEST_KEPT = 10 #: Integer
        ADVICE = "Neither `time` nor `cpu_time` counts that work. " \
          "To compare all of it, have the benchmark do it at once, or in a job that Railgauge runs." #: String

        # @rbs @rivals: Rivals

        #: (Rivals) -> void
        def initialize(rivals)
          @rivals = rivals
        end

        #: () -> Caveat?
        def caveat = timed_backlog || piled_items || kept_items || unrun_jobs

        private

        # Work that was made to fall due, and was timed.
        #: () -> Caveat?
        def timed_backlog
          seconds = @rivals.excess("backlog_seconds")
          return if seconds < LEAST_SECONDS || seconds < @rivals.own("backlog_seconds") / 2

          of_span = seconds * @rivals.timed_actions / (@rivals.timed_actions + @rivals.warmup_actions)
          cut_short = @rivals.own("backlog_cut_short").positive?
          return unless cut_short || @rivals.beyond_margin?(of_span)

          amount = "#{"at least " if cut_short}#{duration(of_span / @rivals.timed_actions)} of work for each #{unit}"
          fact = "when a trial was over, #{amount} was still to be done"
          decisive = cut_short || piling? || of_span >= @rivals.least_saved_seconds / 2
          doubt(fact, "leaves a backlog of #{amount}", decisive:)
        end

        # Those that the drain left, or all if there was none.
        #: () -> Caveat?
        def piled_items
          items = @rivals.excess("undrained_items").round
          return if items < FEWEST_ITEMS

          fact = "#{items} more items were waiting in its queues and threads at the end of a trial"
          doubt(fact, "leaves a backlog of #{items} items in its queues and threads", decisive: piling?)
        end

        #: () -> Caveat?
        def kept_items
          items = @rivals.excess("kept_items").round
          return if items < FEWEST_KEPT || items < @rivals.timed_actions * KEEPING_SHARE

          fact = "its Arrays and Hashes gain #{items} elements in a trial, perhaps for a timer or exit hook " \
            "that Railgauge could not set off"
          doubt(fact, "may leave a backlog for a timer or exit hook", decisive: true)
        end

        # Those that are scheduled for later, or are left out.
        #: () -> Caveat?
        def unrun_jobs
          jobs = @rivals.excess("unrun_jobs").round
          return if jobs < [FEWEST_ITEMS, @rivals.timed_actions * PILING_SHARE].max.to_f

          fact = "in a trial it enqueues #{jobs} more jobs that are only counted"
          doubt(fact, "leaves a backlog of jobs that were not run", decisive: true)
        end

        #: () -> bool
        def piling? = @rivals.excess("undrained_items") >= [FEWEST_ITEMS, @rivals.timed_actions * PILING_SHARE].max.to_f

        # A variant that loses even so would only lose by more.
        #: (String, String, decisive: bool) -> Caveat
        def doubt(fact, predicate, decisive:)
          message = "#{@rivals.name} leaves a backlog on #{@rivals.workload.name}: #{fact}. #{ADVICE}"
          return @rivals.caveat("backlog", message) if @rivals.behind?

          @rivals.caveat("backlog", message, undermines: decisive, clause: "#{@rivals.subject} #{predicate}")
        end

        #: () -> String
        def unit = @rivals.workload.unit

        #: (Float) -> String
        def duration(seconds)
          return format("%.3g µs", seconds * 1e6) if seconds < 0.000999

          (seconds < 0.999) ? format("%.3g ms", seconds * 1e3) : format("%.1f s", seconds)
        end
      end
    end
  end
end
