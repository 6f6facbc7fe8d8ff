# frozen_string_literal: true

module Railgauge
  # A plan and all that has been measured for it so far.
  class Run < Value
    defaults pilots: [], rounds: [], voids: [], failures: [], damaged: []

    attr_reader :plan #: Plan
    attr_reader :pilots #: Array[Pilot]
    attr_reader :rounds #: Array[Round]
    attr_reader :voids #: Array[Void]
    attr_reader :failures #: Array[Failure]
    # The files of its folder that could not be read.
    attr_reader :damaged #: Array[String]

    # @rbs @rounds_by_workload: Hash[String, Array[Round]]

    # An import may have hundreds of workloads, and a search through all rounds for each would take quadratic time.
    #: () -> self
    def freeze
      @rounds_by_workload = rounds.group_by(&:workload) unless frozen?
      super
    end

    #: () -> Experiment
    def experiment = plan.experiment

    #: (String) -> Pilot?
    def pilot_of(workload) = pilots.find { |pilot| pilot.workload == workload }

    #: (String) -> Array[Round]
    def rounds_of(workload) = @rounds_by_workload[workload].to_a.sort_by(&:number)

    # How many of a workload's rounds follow each other from the first. Which of the others came early may depend on
    # what they read, so they cannot be judged yet. A damaged file has no such cause, and leaves no gap.
    #: (String) -> Integer
    def unbroken_count_of(workload)
      own = rounds_of(workload)
      return own.size if damaged.any?

      own.each_with_index.count { |round, index| round.number == index + 1 }
    end

    # The latest look that those have reached, or zero.
    #: (String) -> Integer
    def last_look_of(workload) = plan.last_look_within(unbroken_count_of(workload))

    # Those of the host that has most. Hosts differ in speed, so a figure with a unit comes from these alone.
    #: (String) -> Array[Round]
    def home_rounds_of(workload)
      rounds_by_host = rounds_of(workload).group_by(&:host_name)
      rounds_by_host.values.max_by(&:size) || []
    end

    # The first that was seen of each kind, for each variant and action. Nil if the work was not checked.
    #: (String) -> Array[Difference]?
    def differences_of(workload)
      pilot = pilot_of(workload)
      return unless pilot&.work_checked

      seen = pilot.differences + rounds_of(workload).flat_map(&:differences)
      seen.uniq { |difference| [difference.variant, difference.action, difference.kind] }
    end

    #: (String) -> Failure?
    def failure_of(workload) = failures.find { |failure| failure.workload == workload }

    # Without those of the trials under load that Railgauge added, which an app need not stand.
    #: () -> Array[Failure]
    def failures_of_written = failures.reject { |failure| experiment.workload(failure.workload)&.load_of }

    #: (String) -> Array[Void]
    def voids_of(workload) = voids.select { |void| void.workload == workload }
  end
end
