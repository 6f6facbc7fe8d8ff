# frozen_string_literal: true

module Railgauge
  # An experiment with all that must stay fixed when its run resumes.
  class Plan < Value
    defaults(
      fingerprints: {}, host: {}, railgauge_version: VERSION, command: [], source: nil, imported_from: nil,
      finished: nil, caveats: [], identity: nil, shards: nil, shard: nil, awaits_guards: false
    )
    defaults open_to_load: [], gate: false

    attr_reader :experiment #: Experiment
    # The round counts at which a verdict may be given, ascending.
    attr_reader :looks #: Array[Integer]
    # The confidence level of every interval, such as 0.9943.
    attr_reader :level #: Float
    # Digests of the experiment, each app and each Ruby, by a name that an error can quote.
    attr_reader :fingerprints #: Hash[String, String]
    # As it is stored. Read it with `host_description`.
    attr_reader :host #: json_object
    attr_reader :railgauge_version #: String
    # The arguments that made the run, without secrets.
    attr_reader :command #: Array[String]
    # The experiment file, which has the values that are kept out of here.
    attr_reader :source #: String?
    # The tool whose results these are. Their trials are not paired.
    attr_reader :imported_from #: String?
    # The workloads that are finished, where the looks do not decide that.
    attr_reader :finished #: Array[String]?
    attr_reader :caveats #: Array[Caveat]
    # A digest of the experiment that is the same on every host, wherever its folder lies.
    attr_reader :identity #: String?
    # How many shards the rounds are dealt to.
    attr_reader :shards #: Integer?
    # Which of them this run is. Nil once they are merged.
    attr_reader :shard #: Integer?
    # The workloads whose mode was left open. By its pilot, each may gain a twin under concurrent load.
    attr_reader :open_to_load #: Array[String]
    # Whether rounds go on while a guard is open. A run that was planned without that ended where it did.
    attr_reader :awaits_guards #: bool
    # Whether a variant is settled once a loss is ruled out, although it may have no verdict.
    attr_reader :gate #: bool

    # Whether a look follows every round from the third. Other plans have one look, or one every five rounds.
    #: () -> bool
    def every_round? = looks.first(2) == [3, 4] && !experiment.exact_rounds

    # Only whether it is a gate can change.
    #: (Aim) -> Plan
    def aimed_at(aim) = with(gate: aim.gate && every_round?)

    # The latest look that so many rounds have reached, or zero.
    #: (Integer) -> Integer
    def last_look_within(round_count) = looks.reverse.find { |look| look <= round_count } || 0

    #: () -> HostDescription
    def host_description = HostDescription.from_stored(host)

    #: () -> Shard?
    def own_shard
      Shard.new(index: shard, count: shards) if shard
    end
  end
end
