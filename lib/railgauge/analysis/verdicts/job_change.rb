# frozen_string_literal: true

module Railgauge
  module Analysis
    module Verdicts
      # Sets the change in a variant's jobs against that in its requests, to tell a slower job from work that has moved.
      class JobChange
        # Of the change in the requests. Within these, the same jobs are taken to have changed by the same work.
        LEAST_SHARE = 0.25 #: Float
        MOST_SHARE = 2.0 #: Float

        # Nil for the whole mix.
        attr_reader :action #: String?

        # @rbs @experiment: Experiment
        # @rbs @workload: Workload?
        # @rbs @variant: String
        # @rbs @time: Pairing
        # @rbs @job_time: Pairing
        # @rbs @count: Pairing

        #: (Plan, Array[Round], String, action: String?) -> void
        def initialize(plan, rounds, variant, action:)
          @experiment = plan.experiment
          @workload = @experiment.workload(rounds.fetch(0).workload)
          @variant = variant
          @action = action
          @time = Pairing.new(plan, rounds, variant, Metric::TABLE.fetch("time"), action:)
          @job_time = Pairing.new(plan, rounds, variant, Metric::TABLE.fetch("job_time"), action:)
          @count = Pairing.new(plan, rounds, variant, Metric::TABLE.fetch("jobs"), action:)
        end

        #: () -> Move?
        def move
          return unless read? && !same_program? && requests_surely_go_the_other_way?

          Move.new(action:, seconds:) if count_follows? || sizes_match?
        end

        # Whether the estimates are those of a move, which the intervals are too wide to show.
        #: () -> bool
        def unproven_move?
          return false unless read? && !same_program? && @time.size.positive? && move.nil?
          return false unless (seconds * @time.difference).negative?

          count_may_follow = @count.beyond_margin? && (@count.difference * seconds).positive?
          count_may_follow || (@job_time.beyond_margin? && like_sizes?)
        end

        # Whether the variant's jobs took any time.
        #: () -> bool
        def any_jobs? = read? && @job_time.variant_value.positive?

        # Whether work has moved, or the number of jobs has changed and the requests are too noisy to tell.
        #: () -> bool
        def may_have_moved? = !move.nil? || (read? && count_follows? && requests_may_go_the_other_way?)

        # Whether its jobs can be judged only together with its requests: they are new, or may have work of those.
        #: () -> bool
        def summed? = any_jobs? && (@job_time.baseline_value.zero? || may_have_moved?)

        private

        #: () -> bool
        def read? = @job_time.size.positive?

        #: () -> Float
        def seconds = @job_time.difference

        # A JIT may speed up the requests and slow down the jobs, but it moves nothing.
        #: () -> bool
        def same_program?
          names = [@variant, @experiment.baseline_of(@variant)]
          @experiment.variants.select { |variant| names.include?(variant.name) }.uniq(&:program).one?
        end

        #: () -> bool
        def requests_surely_go_the_other_way?
          ends = @time.difference_ends
          ends.any? && ends.all? { |change| (change * seconds).negative? }
        end

        #: () -> bool
        def requests_may_go_the_other_way? = @time.difference_ends.any? { |change| -change / seconds >= 1 / MOST_SHARE }

        #: () -> bool
        def count_follows? = @count.changed? && (@count.difference * seconds).positive?

        #: () -> bool
        def sizes_match? = @job_time.changed? && like_sizes?

        # Under load, all who queue behind a request gain what it loses.
        #: () -> bool
        def like_sizes?
          workload = @workload
          users = workload&.concurrent? ? workload.users : 1
          (seconds / @time.difference).abs.between?(LEAST_SHARE / users, MOST_SHARE)
        end
      end
    end
  end
end
