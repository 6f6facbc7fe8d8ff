# frozen_string_literal: true

module Railgauge
  module Analysis
    module Verdicts
      # What became of one variant's jobs: those of the whole mix, and those of each action that has any.
      class JobChanges
        # @rbs @changes: Array[JobChange]

        # Those that have jobs, with nil for the whole mix. They are the same for every variant.
        #: (Array[Round]) -> Array[String?]
        def self.actions_in(rounds)
          actions = Round.actions_with(rounds, "job_time")
          Round.any_of?(rounds, "job_time") ? [nil, *actions] : actions
        end

        #: (Plan, Array[Round], String, actions: Array[String?]) -> void
        def initialize(plan, rounds, variant, actions:)
          @changes = actions.map { |action| JobChange.new(plan, rounds, variant, action:) }
        end

        # A gain in one action and a slower job in another look like a move in the whole mix, and are none.
        #: () -> Array[Move]
        def moves = finest.any?(&:may_have_moved?) ? @changes.filter_map(&:move) : []

        #: () -> bool
        def unproven_move? = moves.empty? && finest.any?(&:unproven_move?)

        # The name of the metric that guards the jobs of an action, or of the whole mix. Nil if the variant has none.
        # A move in a rare action is lost in the time of the mix, but not in its job time, so it counts for the mix too.
        #: (String?) -> String?
        def guarded_by(action)
          own = @changes.select { |change| change.action == action }
          return if own.none?(&:any_jobs?)

          deciding = action ? own : finest
          deciding.any?(&:summed?) ? Metric::TIME_WITH_JOBS : "job_time"
        end

        private

        # Those of the actions, if they are told apart.
        #: () -> Array[JobChange]
        def finest = @changes.one? ? @changes : @changes.select(&:action)
      end
    end
  end
end
