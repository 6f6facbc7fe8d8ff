# frozen_string_literal: true

module Railgauge
  # What the untimed first boot of a workload settled for all its rounds.
  class Pilot < Value
    defaults(
      setups: {}, revision: nil, curves: {}, caveats: [], quiet_seconds: 0.0, block: nil, repeat: 1, parallel: false,
      sliced: false, seconds: 0.0, identity: {}, guard: nil, refusals: [], uses_shared_temp: false
    )
    defaults waits: false, check_actions: nil, together: false, turn_requests: nil, glance_seconds: nil
    defaults gc_period: nil, without_major_gc: [], rare_warmups: {}, rare_samples: {}
    defaults work_checked: false, differences: [], jobs: nil, changes: [], trees: {}

    attr_reader :workload #: String
    attr_reader :schedule #: String
    attr_reader :actions #: Integer
    # The least number of warm-up actions; a round may take more.
    attr_reader :warmup #: Integer
    # Where the variants differ in their GC, the actions between two collections of the one that collects most seldom.
    attr_reader :gc_period #: Integer?
    # The variants that had no major GC in a long watch.
    attr_reader :without_major_gc #: Array[String]
    # By the name of a rare action, its extra plays in a trial's warm-up, and after its timed actions.
    attr_reader :rare_warmups #: Hash[String, Integer]
    attr_reader :rare_samples #: Hash[String, Integer]
    # Under concurrent load, the actions in a slice. Of a script, the iterations in a turn.
    attr_reader :block #: Integer?
    # Under concurrent load, the requests in a short turn. Nil if the timed actions come in slices.
    attr_reader :turn_requests #: Integer?
    # In capacity mode, the longest that a first look at a rate may take.
    attr_reader :glance_seconds #: Float?
    # In memory mode, the most actions to which a leak check may be lengthened.
    attr_reader :check_actions #: Integer?
    # How many iterations of a script are timed as one.
    attr_reader :repeat #: Integer
    # Whether a program works on several cores at once, and so keeps them all.
    attr_reader :parallel #: bool
    # Whether the variants do their untimed work at once, on a core each.
    attr_reader :together #: bool
    # Whether an app's actions mostly wait, for something other than a core.
    attr_reader :waits #: bool
    # Whether a script's variants take turns within an iteration.
    attr_reader :sliced #: bool
    # How long a variant must stay idle before the next takes its turn.
    attr_reader :quiet_seconds #: Float
    # By variant, as its processes reported it and as it is stored. Read one with `setup_of`.
    attr_reader :setups #: Hash[String, json_object]
    # The app's git commit, with "-dirty" after it if the tree has changes.
    attr_reader :revision #: String?
    # By each commit that it ran, git's name for its files, which a squashed merge keeps.
    attr_reader :trees #: Hash[String, String]
    # By variant, the mean seconds per action of each block of the warm-up.
    attr_reader :curves #: Hash[String, Array[Float]]
    attr_reader :caveats #: Array[Caveat]
    attr_reader :seconds #: Float
    # Digests of the code and the Rubies that it ran, by a name that an error can quote.
    # They are the same on every host that has that code and those Rubies.
    attr_reader :identity #: Hash[String, String]
    # What held its programs inside the fence: "kernel", "probe" or "none". Nil if it was stored without a fence.
    attr_reader :guard #: String?
    # What the fence refused in the set-up and in the pilot.
    attr_reader :refusals #: Array[Refusal]
    # Whether its programs write to /tmp or its like, so that every trial must be watched.
    attr_reader :uses_shared_temp #: bool
    # Whether the variants' work was compared, and how it differed.
    attr_reader :work_checked #: bool
    attr_reader :differences #: Array[Difference]
    # One for each variant whose files differ from its baseline's, as far as the untimed pass could watch it.
    attr_reader :changes #: Array[TracedChange]
    # Nil if its rounds do not watch jobs, as in a run that an earlier release began.
    attr_reader :jobs #: JobPlan?

    # The name of a variant's Ruby among stored digests, which must never change.
    #: (String) -> String
    def self.ruby_key(variant) = "the Ruby of variant #{variant}"

    #: (String) -> Setup?
    def setup_of(variant)
      stored = setups[variant]
      Setup.from_stored(stored) if stored
    end

    # What tells a variant's Ruby from every other build.
    #: (String) -> String?
    def ruby_of(variant) = identity[Pilot.ruby_key(variant)] || setup_of(variant)&.ruby

    # The commit whose files a variant ran. Nil if there is none, or its files had changes.
    #: (String) -> String?
    def commit_of(variant) = (setup_of(variant)&.revision || revision)&.[](/\A\h+\z/)

    # The names of what another host does not have alike.
    #: (Hash[String, String]) -> Array[String]
    def unlike(other) = identity.reject { |name, digest| other[name] == digest }.keys
  end
end
