# frozen_string_literal: true

module Railgauge
  # What is exercised: an app under a scenario or a list of paths, a script or a command.
  # All file paths are absolute.
  class Workload < Value
    SCHEDULES = %w[interleaved isolated].freeze #: Array[String]
    BOOTSNAP_CACHES = %w[warm cold].freeze #: Array[String]
    JOBS = %w[run enqueue].freeze #: Array[String]
    # Where `record` keeps its answers, from the experiment's folder.
    RECORDING = "railgauge/outside.json" #: String
    ALLOW_ALL = "all" #: String
    IGNORE_ALL = "all" #: String
    # The key of `rows` for the tables that it does not name.
    EVERY_TABLE = "default" #: String

    defaults(
      kind: "app", builtin: nil, paths: [], scenario: nil, mode: "latency", schedule: nil, actions: nil, warmup: nil,
      users: 4, env: {}, server: ServerSettings.new, boot_timeout_seconds: 120.0, request_timeout_seconds: 30.0,
      shared_database: false, shared_cache: false, preset: nil, primary: nil, rate: nil, keep_alive: true,
      bootsnap: nil, build: [], setup: [], reset: [], mix_seed: nil, mix_of: nil, script: nil, arguments: [],
      report: nil, command: nil, extracts: [], checksum: nil, action: nil, bundled: true, allow: [], locations: {}
    )
    defaults load_of: nil, ignore: [], database_latency_seconds: 0.0, jobs: nil, recording: nil, rows: {}
    defaults p99_seconds: nil, ractors: nil

    attr_reader :name #: String
    # The name of a row of WorkloadKind::TABLE. Ask `kind_traits` what that means.
    attr_reader :kind #: String
    attr_reader :builtin #: String?
    # The folder with config.ru, or where a script or command runs.
    attr_reader :root #: String
    # URL paths to GET, when there is no scenario.
    attr_reader :paths #: Array[String]
    attr_reader :scenario #: String?
    # The name of a row of Mode::TABLE. Ask `mode_traits` what that means.
    attr_reader :mode #: String
    # Nil is interleaved, unless the pilot finds that the variants cannot share the machine.
    attr_reader :schedule #: String?
    # Timed actions or iterations in a trial. Nil lets the pilot size it.
    attr_reader :actions #: Integer?
    # Actions before the timed ones. Nil lets the pilot detect it.
    attr_reader :warmup #: Integer?
    attr_reader :users #: Integer
    # For every variant; a variant's own `env` wins.
    attr_reader :env #: Hash[String, String]
    attr_reader :server #: ServerSettings
    attr_reader :boot_timeout_seconds #: Float
    # For a request, an iteration of a script, or a run of a command.
    attr_reader :request_timeout_seconds #: Float
    # The user's leave to run against a database that Railgauge cannot copy.
    attr_reader :shared_database #: bool
    # The same for Redis and memcached.
    attr_reader :shared_cache #: bool
    attr_reader :preset #: String?
    # In place of the experiment's.
    attr_reader :primary #: Array[String]?
    # Actions a second over all users. Nil is flat out.
    attr_reader :rate #: Float?
    attr_reader :keep_alive #: bool
    # One of BOOTSNAP_CACHES. Nil is warm.
    attr_reader :bootsnap #: String?
    # Commands, each a list of words, that run in a copy of the app: once, and before every trial.
    attr_reader :setup #: Array[Array[String]]
    attr_reader :reset #: Array[Array[String]]
    # Commands that compile the program, once in each variant's own copy.
    attr_reader :build #: Array[Array[String]]
    # For one of the workloads that `seeds` makes: the seed of its mix, and the name of the workload as written.
    attr_reader :mix_seed #: Integer?
    attr_reader :mix_of #: String?
    # For one that Railgauge added: the name of the workload that it repeats under concurrent load.
    attr_reader :load_of #: String?
    attr_reader :script #: String?
    attr_reader :arguments #: Array[String]
    # Of a benchmark-ips script, the label of the report to measure.
    attr_reader :report #: String?
    attr_reader :command #: Array[String]?
    attr_reader :extracts #: Array[Extract]
    # A regular expression for what a command must print alike under every variant.
    attr_reader :checksum #: String?
    # The only action of the scenario to play, for a profile.
    attr_reader :action #: String?
    # Whether it runs with the Gemfile in its root.
    attr_reader :bundled #: bool
    # What its programs may write or reach beyond their trial: absolute paths and "host:port", or just ALLOW_ALL.
    attr_reader :allow #: Array[String]
    # Regular expressions for output that may differ between variants, or just IGNORE_ALL.
    attr_reader :ignore #: Array[String]
    # Added to each round trip to a database.
    attr_reader :database_latency_seconds #: Float
    # One of JOBS. Nil runs them where that is safe.
    attr_reader :jobs #: String?
    # The file of recorded answers to its outside calls, if there is one.
    attr_reader :recording #: String?
    # By table or EVERY_TABLE, the size to grow its copy to: a count, or a factor such as "100x".
    attr_reader :rows #: Hash[String, Integer | String]
    # The limit that a rate must hold, where its mode finds one.
    attr_reader :p99_seconds #: Float?
    # Of a script, how many Ractors run its block at once. Zero is the main one, with the arguments that those get.
    attr_reader :ractors #: Integer?
    # By key as written; the workload's own line is under "".
    attr_reader :locations #: Hash[String, Location]

    #: (String, ?name: String) -> Workload
    def self.builtin(builtin, name: builtin) = Builtin::TABLE.fetch(builtin).workload(name)

    #: (String, String, root: String, bundled: bool) -> Workload
    def self.script(name, script, root:, bundled:)
      new(name:, kind: "script", script:, root:, bundled:, request_timeout_seconds: 60.0)
    end

    #: (String, Array[String], root: String, bundled: bool) -> Workload
    def self.command(name, command, root:, bundled:)
      new(name:, kind: "command", command:, root:, bundled:, request_timeout_seconds: 300.0)
    end

    #: () -> WorkloadKind
    def kind_traits = WorkloadKind::TABLE.fetch(kind)

    #: () -> Mode
    def mode_traits = Mode::TABLE.fetch(mode)

    # What its figures are for each one of.
    #: () -> String
    def unit = kind_traits.unit

    # By name: the standard ones, and those that it prints.
    #: () -> Hash[String, Metric]
    def metrics
      printed = extracts.to_h { |extract| [extract.name, extract.metric] }
      Metric::TABLE.merge(printed)
    end

    # The names of those that its trials can read.
    #: () -> Array[String]
    def readable = kind_traits.metrics_in(mode_traits) + extracts.map(&:name)

    #: () -> bool
    def in_ractors? = ractors.to_i.positive?

    #: () -> bool
    def allows_all? = allow.include?(ALLOW_ALL)

    #: () -> bool
    def grows? = rows.any? { |_table, size| size != "1x" }

    # Whether the jobs that it enqueues are to be run, and not only counted.
    #: () -> bool
    def runs_jobs? = jobs != "enqueue"

    # Whether they are to be run even if they can reach beyond the trial.
    #: () -> bool
    def asks_to_run_jobs? = jobs == "run"

    # Whether its users all act at once.
    #: () -> bool
    def concurrent? = kind_traits.serves_http && mode_traits.concurrent

    # Where nothing says how many its server has. One that was added for its waiting has one for each user.
    #: () -> Integer
    def usual_threads = load_of ? users : mode_traits.threads

    # Whether the user wrote this workload, and left the key out. A stored workload cannot tell.
    #: (String) -> bool
    def left_open?(key) = locations.key?("") && !locations.key?(key)

    # With every field that names a file or folder rewritten, as for another host.
    #: () { (String?) -> String? } -> Workload
    def with_each_file
      with(root: yield(root), scenario: yield(scenario), script: yield(script), recording: yield(recording))
    end

    # With every field that holds a command rewritten, as for another host or to mask its secrets.
    #: () { (Array[String]?) -> Array[String?]? } -> Workload
    def with_each_command(&rewrite)
      with(
        server: server.with(command: yield(server.command)),
        build: build.map(&rewrite),
        setup: setup.map(&rewrite),
        reset: reset.map(&rewrite),
        command: yield(command)
      )
    end

    #: (?String) -> Location?
    def location(key = "") = locations[key] || locations[""]
  end
end
