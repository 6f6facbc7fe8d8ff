# frozen_string_literal: true

module Railgauge
  # One named setting of Ruby, JIT, malloc, GC, environment and server. All paths are absolute.
  class Variant < Value
    JITS = %w[off yjit zjit mjit].freeze #: Array[String]
    MALLOCS = %w[system jemalloc tcmalloc mimalloc].freeze #: Array[String]

    # These set up the Ruby, the malloc or the server, and mean nothing to the program.
    RUNTIME_VARIABLE = /\A(RUBY_|(MI|TC)?MALLOC_|GLIBC_TUNABLES|LD_|DYLD_|WEB_CONCURRENCY|RAILS_M.._THREADS)/ #: Regexp
    RUNTIME_FLAG = /\A(--\w*jit|--enable|--disable|-[wWJX])/ #: Regexp

    defaults(
      ruby: nil, ruby_flags: [], env: {}, jit: nil, malloc: nil, gc: {}, requires: [], after_boot: nil,
      server: ServerSettings.new, ref: nil, gemfile: nil, build: nil, baseline: nil, cell: {}, ruby_from: nil,
      report_index: nil, patch: nil, grows: true, locations: {}
    )

    attr_reader :name #: String
    # A path to an executable, a name, or a version such as "3.10".
    # With neither this nor a build, it is the Ruby that runs Railgauge.
    attr_reader :ruby #: String?
    attr_reader :build #: Build?
    attr_reader :ruby_flags #: Array[String]
    attr_reader :env #: Hash[String, String]
    # One of JITS. Nil leaves the choice to the app.
    attr_reader :jit #: String?
    # One of MALLOCS, or a path to a library.
    attr_reader :malloc #: String?
    # RUBY_GC_* names in lower case without the prefix, and the booleans `auto_compact` and `disabled`.
    attr_reader :gc #: Hash[String, Integer | Float | bool]
    attr_reader :requires #: Array[String]
    attr_reader :after_boot #: String?
    attr_reader :server #: ServerSettings
    # A git revision of the app. Nil is the app as it is on disk.
    attr_reader :ref #: String?
    # A file of changes to the app, which a search has written. Its paths start from the app's root.
    attr_reader :patch #: String?
    # Whether it gets the workload's `rows`. One without them shows what grows with the data.
    attr_reader :grows #: bool
    # The file of its revision, such as .ruby-version, that chooses its Ruby. Set where revisions differ in that.
    attr_reader :ruby_from #: String?
    attr_reader :gemfile #: String?
    # Of a benchmark-ips script, which report of the workload's block it runs, from 0. Nil is the workload's own.
    attr_reader :report_index #: Integer?
    # The name of the variant that it is compared with, which for a baseline is its own. Nil is the first.
    attr_reader :baseline #: String?
    # Of a matrix, its level on each axis.
    attr_reader :cell #: Hash[String, String]
    # By key as written ("jit", "gc.heap_free_slots", "env.LD_PRELOAD"); the variant's own line is under "".
    attr_reader :locations #: Hash[String, Location]

    # Alike for variants that run the same code in the same environment, whatever their Ruby, JIT, malloc, GC and
    # server. It is only ever compared with another's.
    #: () -> Array[top]
    def program
      own_env = env.reject { |name, _| name.match?(RUNTIME_VARIABLE) }
      [ref, patch, gemfile, report_index, requires, after_boot, own_env, ruby_flags.grep_v(RUNTIME_FLAG)]
    end

    # Whether its `ruby` is that of an experiment file's baseline, while the variant comes from the command line.
    #: () -> bool
    def inherits_ruby? = !locations["ruby"]&.line.nil? && locations[""]&.line.nil?

    #: (?String) -> Location?
    def location(key = "") = locations[key] || locations[""]
  end
end
