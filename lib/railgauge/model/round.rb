# frozen_string_literal: true

module Railgauge
  # One trial of every variant with the same actions: the unit of pairing, saving and resuming.
  class Round < Value
    defaults(
      action_names: [], warmup: 0, phases: {}, load_average: nil, started_at: nil, host: {}, guard: nil, refusals: []
    )
    defaults changes_loaded: [], differences: [], caveats: [], at_once: 1

    attr_reader :workload #: String
    # From 1.
    attr_reader :number #: Integer
    attr_reader :trials #: Array[Trial]
    attr_reader :action_names #: Array[String]
    attr_reader :warmup #: Integer
    # Wall seconds spent in each phase, such as "boot", "warmup" and "timed".
    attr_reader :phases #: Hash[String, Float]
    attr_reader :load_average #: Float?
    attr_reader :started_at #: String?
    # Where a run is spread over hosts, this one's as it is stored. Read it with `host_description`.
    attr_reader :host #: json_object
    # The variants whose changed code was loaded in this round, although the pilot had not seen that.
    attr_reader :changes_loaded #: Array[String]
    # As a pilot's. Another host may have another guard.
    attr_reader :guard #: String?
    attr_reader :refusals #: Array[Refusal]
    # How the variants' work differed in this round.
    attr_reader :differences #: Array[Difference]
    # Those that arose in it, which the pilot had not met.
    attr_reader :caveats #: Array[Caveat]
    # How many workloads were being measured side by side, with its own.
    attr_reader :at_once #: Integer

    # @rbs @trials_by_variant: Hash[String, Trial]

    # The names of all that was read, of one kind of action or of all.
    #: (Array[Round], ?String?) -> Array[String]
    def self.metrics_in(rounds, action = nil)
      readings = {} #: Hash[String, Float]
      rounds.flat_map(&:trials).each { |trial| readings.merge!(trial.readings_of(action)) }
      readings.key?("job_time") ? [*readings.keys, Metric::TIME_WITH_JOBS] : readings.keys
    end

    # The actions that have readings of their own. A single one is not told apart from the mix, and is left out.
    #: (Array[Round]) -> Array[String]
    def self.actions_in(rounds)
      actions = rounds.flat_map(&:trials).flat_map { |trial| trial.actions.keys }.uniq.sort
      actions.one? ? [] : actions
    end

    # Those of them that ever had some of a metric.
    #: (Array[Round], String) -> Array[String]
    def self.actions_with(rounds, metric) = actions_in(rounds).select { |action| any_of?(rounds, metric, action) }

    # Whether some trial's reading is above zero.
    #: (Array[Round], String, ?String?) -> bool
    def self.any_of?(rounds, metric, action = nil)
      rounds.any? { |round| round.trials.any? { |trial| trial.readings_of(action)[metric]&.positive? } }
    end

    # Analysis asks for each variant's trial many times, and a search would take time quadratic in the variants.
    #: () -> self
    def freeze
      @trials_by_variant = trials.to_h { |trial| [trial.variant, trial] } unless frozen?
      super
    end

    #: () -> HostDescription
    def host_description = HostDescription.from_stored(host)

    # Analysis asks this of every round for every metric, so no description is built for it.
    #: () -> String?
    def host_name = host["name"]&.to_s

    #: (String) -> Trial?
    def trial(variant) = @trials_by_variant[variant]

    #: (String, String, ?String?) -> Float?
    def reading(variant, metric, action = nil)
      own = trial(variant)&.readings_of(action)
      return if own.nil? || own.empty?
      return time_with_jobs(variant, action) if metric == Metric::TIME_WITH_JOBS

      own[metric] || (0.0 if has_none?(own, metric, action))
    end

    # Of the trial that played most while it searched for its rate.
    #: () -> Integer
    def most_actions_at_rates = trials.map { |trial| trial.steps.sum(&:actions) }.max.to_i

    #: () -> Float
    def seconds = phases.values.sum(0.0)

    private

    #: (String, String?) -> Float?
    def time_with_jobs(variant, action)
      time = reading(variant, "time", action)
      job_time = reading(variant, "job_time", action)
      time + job_time if time && job_time
    end

    # A variant without a library for jobs has no reading of them, which against a rival with jobs is a zero.
    #: (Hash[String, Float], String, String?) -> bool
    def has_none?(own, metric, action)
      count = Metric::COUNTED_BY[metric]
      return false unless count && own.fetch(count, 0.0).zero?

      trials.any? { |trial| trial.readings_of(action).key?(metric) }
    end
  end
end
