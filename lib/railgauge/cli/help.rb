# frozen_string_literal: true

module Railgauge
  module CLI
    # The longer texts of `railgauge help`.
    module Help
      INTRODUCTION = "Railgauge tells whether a change makes a Rack or Rails app faster or leaner, and how sure that is.\n\n" #: String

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
        Boots a copy of a Rails or Rack app in production mode, reads its routes and its way of signing in, and tries each
        action once. It writes railgauge.yml and the folder railgauge/, and changes nothing else.

        Examples:
          railgauge init
          railgauge init ~/shop --har checkout.har
      TEXT

      RUN = <<~TEXT #: String
        FILE is railgauge.yml by default. Runs rounds until every primary comparison has a verdict. After an interruption, the same command resumes.

        A small experiment file:
          workloads:
            shop: {app: ., paths: [/, /products/1]}
          variants:
            plain: {jit: off}
            yjit: {jit: yjit}

        Examples:
          railgauge run
          railgauge run yjit.yml --out runs/yjit --fail-on worse
      TEXT

      COMPARE = <<~TEXT #: String
        APP is a folder with config.ru, or `forum`. Each SPEC is one variant, and the first is the baseline.
        A SPEC is `default`, or KEY=VALUE pairs joined by commas. The keys are ruby, ruby_flags, jit, malloc, require,
        after_boot, ref, gemfile, name, env.NAME, gc.NAME and server.NAME.
        If APP has a railgauge.yml, its workloads are used, unless you give paths, a scenario or a preset.

        Examples:
          railgauge compare . jit=off jit=yjit --path / --path /products/1
          railgauge compare . ref=main ref=HEAD --fail-on worse
          railgauge compare . default malloc=jemalloc --mode throughput --primary throughput --primary pss
          railgauge compare forum default gc.heap_growth_factor=1.1,env.MALLOC_ARENA_MAX=2
      TEXT

      REPORT = <<~TEXT #: String
        Reads only the run folder, so it works on another machine and while the run goes on.

        Examples:
          railgauge report railgauge-runs/demo
          railgauge report railgauge-runs/demo --output result.json
      TEXT
    end
  end
end
