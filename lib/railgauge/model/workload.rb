# frozen_string_literal: true

module Railgauge
  # What is exercised: an app under a scenario or a list of paths. All file paths are absolute.
  class Workload < Value
    MODES = %w[latency].freeze #: Array[String]
    SCHEDULES = %w[interleaved isolated].freeze #: Array[String]
    BUILTINS = %w[forum].freeze #: Array[String]

    DEFAULTS = {
      kind: "app", builtin: nil, paths: [], scenario: nil, mode: "latency", schedule: nil, actions: nil, warmup: nil,
      users: 4, env: {}, server: ServerSettings.new, boot_timeout_seconds: 120.0, request_timeout_seconds: 30.0,
      shared_database: false, locations: {}
    }.freeze #: Hash[Symbol, untyped]

    attr_reader :name #: String
    attr_reader :kind #: String
    attr_reader :builtin #: String?
    # The folder with config.ru.
    attr_reader :root #: String
    # URL paths to GET, when there is no scenario.
    attr_reader :paths #: Array[String]
    attr_reader :scenario #: String?
    attr_reader :mode #: String
    # Nil is interleaved, unless the pilot finds that the variants cannot share the machine.
    attr_reader :schedule #: String?
    # Timed actions in a trial. Nil lets the pilot size it.
    attr_reader :actions #: Integer?
    # Actions before the timed ones. Nil lets the pilot detect it.
    attr_reader :warmup #: Integer?
    attr_reader :users #: Integer
    # For every variant; a variant's own `env` wins.
    attr_reader :env #: Hash[String, String]
    attr_reader :server #: ServerSettings
    attr_reader :boot_timeout_seconds #: Float
    attr_reader :request_timeout_seconds #: Float
    # The user's leave to run against a database that Railgauge cannot copy.
    attr_reader :shared_database #: bool
    # By key as written; the workload's own line is under "".
    attr_reader :locations #: Hash[String, Location]

    #: (String, ?name: String) -> Workload
    def self.builtin(builtin, name: builtin)
      root = File.join(ROOT, "workloads", builtin)
      new(name:, builtin:, root:, scenario: File.join(root, "scenario.rb"))
    end

    #: (?String) -> Location?
    def location(key = "") = locations[key] || locations[""]
  end
end
