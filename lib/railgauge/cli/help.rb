# frozen_string_literal: true

module Railgauge
  module CLI
    # The longer texts of `railgauge help`. They are printed with these line breaks.
    module Help
      INTRODUCTION = <<~TEXT #: String
        Railgauge tells whether a change makes a Ruby or Rails program faster or leaner, and how sure that is.

      TEXT

      CLOSING = <<~TEXT #: String
        Examples:
          railgauge demo
          railgauge init && railgauge run
          railgauge compare . jit=off jit=yjit --path /products
          railgauge run experiment.yml --fail-on worse

        Exit codes: 0 done, 1 a gate failed, 2 bad input, 3 could not measure, 130 interrupted.
      TEXT

      DEMO = <<~TEXT #: String
        Compares JIT off against YJIT, and against jemalloc if it is installed, on a Rails forum under Puma.
        Where there is neither, it compares GC settings. The first run installs the forum's gems.

        Examples:
          railgauge demo
          railgauge demo --out demo-run --format json
      TEXT

      INIT = <<~TEXT #: String
        Boots a copy of a Rails or Rack app in production mode, fills its empty tables, reads its routes and its way of
        signing in, and tries each action. It writes railgauge.yml and the folder railgauge/, and changes nothing else.
        After a failure, mend those files and run it again.

        Examples:
          railgauge init
          railgauge init --log log/production.log --log 'archive/*.gz'
          railgauge init --tests
          railgauge init ~/shop --har checkout.har
      TEXT

      RECORD = <<~TEXT #: String
        Plays each action a few times under every variant, and lets the app's calls to other services through: each
        distinct call once, writes such as POST too. The answers go to railgauge/outside.json without their secrets,
        and runs get them from there. Databases, files and mail are fenced as in a run.

        FILE is railgauge.yml by default, or an app's folder. With SPECs, those are the variants, as for `compare`.

        Examples:
          railgauge record
          railgauge record . ref=main ref=HEAD
      TEXT

      RUN = <<~TEXT #: String
        FILE is railgauge.yml by default. Runs rounds until every variant has its overall verdict.
        After an interruption, the same command resumes.

        A small experiment file:
          workloads:
            shop: {app: ., paths: [/, /products/1]}
          variants:
            plain: {jit: off}
            yjit: {jit: yjit}

        Examples:
          railgauge run
          railgauge run yjit.yml --out runs/yjit --fail-on worse
          railgauge run --shard 2/4 --plan sizes --out shard-2
          railgauge run --on slurm
          railgauge run --on ssh://bench1,bench2
      TEXT

      PLAN = <<~TEXT #: String
        Runs only the pilots of FILE, so that shards on other machines all do the same work.

        Examples:
          railgauge plan --out sizes
          railgauge run --shard 1/4 --plan sizes --out shard-1
      TEXT

      MERGE = <<~TEXT #: String
        Takes the folders of `run --shard` in any order. With a shard missing, the run is marked unfinished and gets no verdict.

        Examples:
          railgauge merge shard-* --out all --fail-on worse
      TEXT

      CACHE = <<~TEXT #: String
        Lists the gems, Rubies and data that Railgauge keeps so as not to make them twice. What is cleared is made again when it is needed.

        What set-up and pilots have made stays within RAILGAUGE_CACHE_LIMIT, which is 4GB unless you set it. A run with --no-cache makes all of that anew.

        Examples:
          railgauge cache
          railgauge cache clear builds sources
      TEXT

      COMPARE = <<~TEXT #: String
        APP_OR_SCRIPT is a folder with config.ru, a script that calls run_benchmark or Benchmark.ips, a built-in workload
        such as `forum` or `arrays`, or `core` for all of those. Each SPEC is one variant, and the first is the baseline.
        A SPEC is `default`, or KEY=VALUE pairs joined by commas. The keys are ruby, ruby_flags, jit, malloc, require,
        after_boot, ref, gemfile, name, ruby.source, ruby.ref, ruby.patch, env.NAME, gc.NAME and server.NAME.
        If an app has a railgauge.yml, its workloads are used. Paths, a scenario or a preset replace only their traffic.
        With no SPEC, the reports of a benchmark-ips script are compared with its first one, and so are their values.

        Examples:
          railgauge compare . jit=off jit=yjit --path / --path /products/1
          railgauge compare . ref=main ref=HEAD --fail-on worse,different --budget 5m
          railgauge compare . default malloc=jemalloc --mode throughput --primary throughput --primary pss
          railgauge compare bench/parse.rb ruby=3.3 ruby=3.4
          railgauge compare bench/slugs.rb
          railgauge compare forum default gc.heap_growth_factor=1.1,env.MALLOC_ARENA_MAX=2
      TEXT

      RUBIES = <<~TEXT #: String
        Finds the Rubies of rbenv, rvm, chruby, asdf, mise, conda and PATH. A variant's `ruby` takes a name from this list, or
        a version such as 3.4 or jruby-9.4, of which the newest is used.
        `install` hands the work to ruby-build, ruby-install, mise or micromamba, whichever comes first and is there.

        Examples:
          railgauge rubies
          railgauge rubies install 3.4.8
      TEXT

      DOCTOR = <<~TEXT #: String
        Reads the cores, governor, turbo, steal time, load and mallocs, and compares a script with itself for some seconds, to say
        what size of change this machine can see. It changes no setting.

        Examples:
          railgauge doctor
          railgauge doctor --format json
      TEXT

      REPORT = <<~TEXT #: String
        Reads only the run folder, so it works on another machine and while the run goes on.

        Examples:
          railgauge report railgauge-runs/demo
          railgauge report railgauge-runs/demo --output result.md
          railgauge report railgauge-runs/demo --baseline yjit --margin 5%
          railgauge report railgauge-runs/load --format rrb --output data
      TEXT

      PROFILE = <<~TEXT #: String
        FILE is an experiment file, railgauge.yml by default, or else an app's folder, a script or a built-in workload. The first
        workload and variant are profiled unless others are named. It writes profile.html, callgrind.out and more.

        Examples:
          railgauge profile --action read_topic --out profile
          railgauge profile bench/parse.rb --exact
          railgauge profile --retained --no-headroom
      TEXT

      EXPLAIN = <<~TEXT #: String
        Profiles a variant and its baseline in lockstep, and ranks methods by their change. Unless a workload and a variant are
        named, it takes the run's largest change. It writes explain.html into the run folder.

        Examples:
          railgauge explain railgauge-runs/shop
      TEXT

      AUDIT = <<~TEXT #: String
        Profiles the scenario, and ranks what could be gained. It writes patches for repeated queries, missing indexes,
        partials in loops and rows that are only counted. One is a fix if it is better, twice, and does the same work.
        Your files are only read. FILE may also be an app's folder.

        Examples:
          railgauge audit
          railgauge audit --rows 100x --budget 40m
          railgauge audit --action checkout --format markdown
      TEXT

      BISECT = <<~TEXT #: String
        Confirms that BAD is worse than GOOD, halves the commits between them, and confirms the culprit against its
        parent. It follows the file's primary metric, or a guard if that alone is worse. It uses the first variant, and
        leaves your checkout alone. With --gems, it finds the smallest set of the changed gems that carries the loss.

        Examples:
          railgauge bisect v2.0 main
          railgauge bisect main upgrade --gems
          railgauge bisect v3_3_0 master --ruby ../ruby --file hashes
      TEXT

      TUNE = <<~TEXT #: String
        Starts from the first variant of FILE, and tries JITs, GC settings, mallocs, and workers and threads. Only
        a winner that is confirmed on fresh, long rounds is reported.

        Examples:
          railgauge tune
          railgauge tune --goal throughput --max-memory 512MB --budget 30m
      TEXT

      CAPACITY = <<~TEXT #: String
        Sends actions at random moments, and finds the highest rate at which 99 in 100 end within the limit. It searches
        Puma's workers and threads, and confirms the best on fresh rounds. FILE may also be an app's folder.

        Examples:
          railgauge capacity --p99 300ms
          railgauge capacity --p99 300ms --max-memory 1GB --rate 2000
          railgauge capacity . --p99 1s --workers 2,4 --threads 3,5 --path /products
      TEXT

      HISTORY = <<~TEXT #: String
        Lists the primary comparisons of stored runs, oldest first. Where a run's baseline is an earlier run's variant,
        it multiplies their ratios, and says when the total has passed the margin. As HTML, it charts them.

        Examples:
          railgauge history railgauge-runs/* --output history.html
      TEXT

      IMPORT = <<~TEXT #: String
        Reads JSON of Rails Ruby Bench, ruby-bench, hyperfine or benchmark-ips, a CSV with a row of `variant,value` for each run, or
        run folders. The intervals are unpaired, and a variant with a single process gets no verdict.

        Examples:
          railgauge import data/*.json --by env-RUBY_COMPACT --out compaction
          railgauge import rates.csv --metric throughput --baseline before --out rates
          railgauge import runs/old-kernel runs/new-kernel --out kernels
      TEXT

      COHORTS = <<~TEXT #: String
        Prints the figures of process.rb, and writes its process_output.json into the current folder. For a verdict, use `import`.

        Examples:
          railgauge cohorts
          railgauge cohorts -c "RUBY_VERSION,env-LD_PRELOAD" -i "data/*.json"
      TEXT
    end
  end
end
