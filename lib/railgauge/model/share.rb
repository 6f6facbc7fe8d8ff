# frozen_string_literal: true

module Railgauge
  # The part of a run that one process measures, whatever its own rounds show: a shard, or the rounds that are listed.
  class Share < Value
    # @rbs!
    #   interface _Elsewhere
    #     def settled?: (Run, String) -> bool
    #   end

    defaults shard: nil, listed: nil, pilots: [], identity: nil, host: nil, elsewhere: nil

    attr_reader :shard #: Shard?
    # Round numbers by workload. A workload with none gets only its pilot.
    # So do all of them if there is neither a list nor a shard.
    attr_reader :listed #: Hash[String, Array[Integer]]?
    # Those that were made elsewhere.
    attr_reader :pilots #: Array[Pilot]
    # That of the plan which they came from.
    attr_reader :identity #: String?
    # The name under which its rounds are stored.
    attr_reader :host #: String?
    # What can be learnt of the rounds that other processes measure.
    attr_reader :elsewhere #: _Elsewhere?

    # Whether those have made the rest of a workload's rounds needless. The run is this process's own.
    #: (Run, String) -> bool
    def settled_elsewhere?(run, workload) = elsewhere&.settled?(run, workload) || false

    #: (String) -> bool
    def covers?(workload)
      lists = listed
      lists.nil? || lists.key?(workload)
    end

    # Those of a workload's rounds that it measures.
    #: (Experiment, String) -> Array[Integer]
    def numbers(experiment, workload)
      shard&.numbers(experiment, workload) || listed&.fetch(workload, nil) || []
    end
  end
end
