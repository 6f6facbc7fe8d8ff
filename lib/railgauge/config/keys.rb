# frozen_string_literal: true

module Railgauge
  module Config
    # The keys that one kind of map accepts. The checks read these tables, and a test holds the docs to them.
    class Keys < Value
      # Where these keys go, as in "`jit` belongs under a variant".
      attr_reader :place #: String
      attr_reader :example #: String
      attr_reader :descriptions #: Hash[String, String]

      EXPERIMENT = new(
        place: "at the top level",
        example: "{workloads: {forum: {builtin: forum}}, variants: {plain: {jit: off}}}",
        descriptions: {
          "name" => "What reports call the experiment",
          "seed" => "The number that all random choices come from",
          "seeds" => "Run every workload once for each of these seeds, each with another mix of actions",
          "rounds" => "The most rounds to run, or `{exactly: N}`",
          "margin" => "The largest change that does not matter",
          "primary" => "The metric, or list of metrics, that decides when to stop",
          "workloads" => "What to exercise, by name",
          "variants" => "The settings to compare, by name; the first is the baseline",
          "suite" => "Short for one workload with this `suite`",
          "matrix" => "In place of `variants`: the levels of each variant key, of which every combination runs",
          "compare" => "The axis of the matrix to compare within each level of the others",
          "exclude" => "Cells of the matrix to leave out"
        }
      ) #: Keys

      ROUNDS = new(
        place: "under `rounds`", example: "{exactly: 10}",
        descriptions: {"exactly" => "Run this many rounds, with no early stop"}
      ) #: Keys

      WORKLOAD = new(
        place: "under a workload", example: "shop: {app: ., paths: [/]}",
        descriptions: {
          "builtin" => "A workload that comes with Railgauge, such as `forum`",
          "app" => "A folder with `config.ru`, or that file itself",
          "paths" => "One path or a list of paths to GET, each starting with `/`",
          "scenario" => "A Ruby file that says what users do",
          "preset" => "A scenario and seed data for a known app: `redmine`, `discourse` or `discourse-pages`",
          "mode" => "The question to ask: `latency`, `throughput`, `startup`, `memory` or `capacity`",
          "schedule" => "`interleaved` or `isolated`",
          "actions" => "Timed actions in each trial",
          "warmup" => "Actions before the timed ones",
          "users" => "Simulated users",
          "rate" => "Actions a second over all users",
          "p99" => "The limit that a rate must hold, in capacity mode",
          "keep_alive" => "Reuse connections, or open a new one for each request",
          "bootsnap" => "Start with a `warm` or a `cold` Bootsnap cache",
          "env" => "Environment variables for every variant",
          "server" => "Server settings for every variant",
          "boot_timeout" => "How long the app may take to boot",
          "request_timeout" => "How long one request may take",
          "build" => "Commands that compile the program, run once in each variant's own copy",
          "setup" => "Commands that make the starting data, run once in a copy of the app",
          "reset" => "Commands to run before every trial",
          "allow" => "Paths to write and servers to reach beyond the trial, or `all`",
          "ignore" => "Regular expressions for output that may differ between variants, or `all`",
          "database_latency" => "A delay on each round trip to a database",
          "rows" => "The sizes to grow the copy's tables to, or a factor for every table",
          "jobs" => "`run` the app's jobs in a worker, or only `enqueue` and count them",
          "shared_database" => "Allow a database that Railgauge cannot copy",
          "shared_cache" => "Use the app's own Redis and memcached",
          "primary" => "In place of the experiment's",
          "script" => "A Ruby file that calls `run_benchmark` or `Benchmark.ips`",
          "arguments" => "The script's arguments",
          "ractors" => "Counts of Ractors that run a script's block at once, each a workload of its own",
          "command" => "A command to time as a whole",
          "dir" => "The folder in which a script or command runs",
          "iterations" => "Timed iterations of a script, or runs of a command, in each trial",
          "timeout" => "How long one of those may take",
          "extract" => "Metrics to take from a command's output, by name",
          "checksum" => "A pattern for output that must be equal under all variants",
          "suite" => "`core`, or a checkout of ruby-bench",
          "only" => "The suite's workloads to run, by name",
          "category" => "The categories of ruby-bench to run"
        }
      ) #: Keys

      # A workload's key has an effect on every kind, unless it is in one of these tables or in a kind's traits.
      FOR_SERVERS = %w[paths scenario preset users rate p99 keep_alive bootsnap server jobs].freeze #: Array[String]
      FOR_OTHER_PROGRAMS = %w[dir].freeze #: Array[String]
      FOR_LASTING_PROCESSES = %w[boot_timeout].freeze #: Array[String]
      FOR_ONE_KIND = {
        "script" => %w[arguments ractors],
        "command" => %w[extract checksum]
      }.freeze #: Hash[String, Array[String]]
      FOR_SUITES = %w[only category].freeze #: Array[String]

      VARIANT = new(
        place: "under a variant", example: "yjit: {jit: yjit}",
        descriptions: {
          "ruby" => "A version or name from `railgauge rubies`, a path to a Ruby or its install folder, or a build",
          "ruby_flags" => "Interpreter flags: a list, or one string",
          "env" => "Environment variables",
          "jit" => "`off`, `yjit`, `zjit` or `mjit`",
          "malloc" => "`system`, `jemalloc`, `tcmalloc`, `mimalloc`, or a path to a library",
          "gc" => "`RUBY_GC_*` settings without the prefix, and `auto_compact` and `disabled`",
          "require" => "One file or a list of files to load before the app",
          "after_boot" => "Ruby code to run once the app has loaded",
          "ref" => "A git revision of the app",
          "gemfile" => "Another Gemfile",
          "server" => "Server settings"
        }
      ) #: Keys

      SERVER = new(
        place: "under `server`", example: "{workers: 2, threads: 3}",
        descriptions: {
          "workers" => "Puma's worker processes; 0 is a single process",
          "threads" => "Threads in each process",
          "preload" => "Load the app before forking workers",
          "command" => "The command of another server, in place of Puma"
        }
      ) #: Keys

      BUILD = new(
        place: "under `ruby`", example: "{source: ../ruby, ref: master}",
        descriptions: {
          "source" => "A git repository or its URL, a folder, or a tarball",
          "ref" => "A git revision of the source",
          "patch" => "One patch or a list of patches, as `git diff` writes them",
          "configure" => "Arguments for `configure`: a list, or one string",
          "cflags" => "Flags for the C compiler, on top of Ruby's own"
        }
      ) #: Keys

      EXTRACT = new(
        place: "under a metric of `extract`", example: "fps: {pattern: 'fps: (\\S+)', better: higher}",
        descriptions: {
          "pattern" => "A regular expression whose first group is the number",
          "better" => "`lower` or `higher`"
        }
      ) #: Keys

      ALL = [EXPERIMENT, ROUNDS, WORKLOAD, EXTRACT, VARIANT, BUILD, SERVER].freeze #: Array[Keys]

      # Of a workload's keys that depend on its kind, those that have an effect on this one.
      #: (WorkloadKind) -> Array[String]
      def self.for_kind(kind)
        keys = kind.serves_http ? FOR_SERVERS : FOR_OTHER_PROGRAMS
        keys += [kind.count_key, kind.timeout_key]
        keys += FOR_LASTING_PROCESSES unless kind.runs_to_exit
        keys + FOR_ONE_KIND[kind.name].to_a
      end

      #: () -> Array[String]
      def names = descriptions.keys

      #: (String, Field) -> void
      def check(key, field)
        return if descriptions.key?(key)

        field.refuse("unknown key #{Wording.quote(key)} #{place}", hint: hint_for(key))
      end

      private

      #: (String) -> String
      def hint_for(key)
        homes = ALL.select { |keys| keys.descriptions.key?(key) }
        return "that key belongs #{homes.map(&:place).join(" or ")}" if homes.any?
        return "write `key: value`, with a space after the colon" if key.match?(/\A\w+[:=]/)

        outer_key = key[/\A(env|gc|server)\./, 1]
        return "in a file, write `#{outer_key}: {key: value}`" if outer_key

        suggestion = Wording.suggestion(key, names)
        return suggestion if suggestion
        return "environment variables belong under `env`" if key.match?(/\A[A-Z]+_[A-Z0-9_]+\z/)

        "choose from #{names.join(", ")}"
      end
    end
  end
end
