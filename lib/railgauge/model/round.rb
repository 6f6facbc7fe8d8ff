# frozen_string_literal: true

module Railgauge
  # One trial of every variant with the same actions: the unit of pairing, saving and resuming.
  class Round < Value
    defaults(
      action_names: [], warmup: 0, phases: {}, load_average: nil, started_at: nil, host: {}, guard: nil, refusals: []
    )
    defaults changes_loaded: [], differences: []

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

    # @rbs @trials_by_variant: Hash[String, Trial]

    # The names of all that was read, of one kind of action or of all.
    #: (Array[Round], ?String?) -> Array[String]
    def self.metrics_in(rounds, action = nil)
      readings = {} #: Hash[String, Float]
      rounds.flat_map(&:trials).each { |trial| readings.merge!(trial.readings_of(action)) }
      readings.keys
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
      trial = trial(variant)
      trial.readings_of(action)[metric] if trial
    end

    #: () -> Float
    def seconds = phases.values.sum(0.0)
  end
end
