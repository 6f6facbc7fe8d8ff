# frozen_string_literal: true

require "test_helper"

module Railgauge
  # A stored run resumes, and shards merge, only while these values stay as they were released. Never update one.
  class StoredFormatTest < Test
    # It exists on no machine, so no link can change a path.
    FOLDER = "/no-such-folder/shop"
    RECORD_TYPES = {"plan" => Plan, "pilot" => Pilot, "round" => Round, "void" => Void, "failure" => Failure}.freeze

    def test_the_digest_and_identity_of_an_app
      assert_equal %w[f321b7759e3901e5 d63a809266b698d2], digest_and_identity(app_experiment)
    end

    def test_the_digest_and_identity_of_a_script_under_a_build
      assert_equal %w[ae9c73c285e7f141 3f138b5c89086dad], digest_and_identity(script_experiment)
    end

    def test_the_digest_and_identity_of_a_command_in_a_matrix
      assert_equal %w[4a0216b3d123de5d f20f2b5be56ab12f], digest_and_identity(command_experiment)
    end

    # Their digest holds the folder that Railgauge is installed in.
    def test_the_identity_of_built_in_workloads
      assert_equal "b8cb0ea6d0fab45d", Store::Planning.new(builtin_experiment, {}, host: nil).identity
    end

    def test_the_digest_and_identity_with_allow
      assert_equal %w[cb1f5cda5837bc70 b39b62ff09f73331], digest_and_identity(allowing_experiment)
    end

    def test_the_digest_and_identity_with_build_and_a_revisions_ruby
      assert_equal %w[4a2b86bc02cddfdb 4a2b86bc02cddfdb], digest_and_identity(building_experiment)
    end

    def test_the_digest_and_identity_with_ignore_and_a_workload_under_load
      assert_equal %w[2b33740df193d408 c9ef6c7cb86e1405], digest_and_identity(ignoring_experiment)
    end

    def test_the_digest_and_identity_with_latency_and_jobs
      assert_equal %w[77ded4e9e160db66 11a2d4b13ddd06c4], digest_and_identity(deployed_experiment)
    end

    def test_the_digest_and_identity_with_a_recording
      assert_equal %w[b091b93a15c954d3 0e60627c18095f51], digest_and_identity(recorded_experiment)
    end

    def test_the_digest_and_identity_with_rows
      assert_equal %w[6088ccf37e7fbd3b 7bc0dcfc18073270], digest_and_identity(grown_experiment)
    end

    def test_the_digest_and_identity_with_a_limit_and_a_pool
      assert_equal %w[584058d54b53aec1 9e059b478c4aedee], digest_and_identity(capacity_experiment)
    end

    def test_the_digest_and_identity_with_a_patch_and_without_rows
      assert_equal %w[2b72e1b6c74593c7 2b72e1b6c74593c7], digest_and_identity(patched_experiment)
    end

    def test_the_digest_and_identity_of_a_script_in_ractors
      assert_equal %w[43b3528ad43e9f16 43b3528ad43e9f16], digest_and_identity(ractors_experiment)
    end

    def test_the_digest_and_identity_of_a_scripts_own_reports
      assert_equal %w[b705ce1aa7256ed2 b705ce1aa7256ed2], digest_and_identity(reports_experiment)
    end

    def test_a_stored_difference_keeps_its_verdict_and_an_older_run_is_unchecked
      different, older = %w[format-1-different format-1].map do |name|
        Analysis::Findings.of(Store::RunFolder.new("#{FIXTURES}/runs/#{name}").read)
      end
      assert_equal %w[different different], different.verdicts.map(&:verdict)
      assert_equal ["- Total: 42\n+ Total: 41"], different.run.differences_of("shop").map(&:sample)
      assert_includes Reports::Terminal.new(older).to_s, "The work was not checked"
    end

    def test_what_is_stored_of_each_experiment
      stored = pinned_experiments.map do |experiment|
        plan = Store::Planning.new(experiment, {}, host: nil).plan
        System::Cache.key(JSON.generate(Store::Records.dump(plan.experiment)))
      end
      assert_equal %w[c4e3f6851bcc5d33 ba24f239a41b9e4d 896b03a9470a871d], stored
    end

    def test_these_experiments_set_every_field
      workloads = [*pinned_experiments, builtin_experiment, allowing_experiment].flat_map(&:workloads)
      workloads += building_experiment.workloads + ignoring_experiment.workloads + deployed_experiment.workloads
      workloads += recorded_experiment.workloads + grown_experiment.workloads + capacity_experiment.workloads
      workloads += ractors_experiment.workloads
      variants = [*pinned_experiments, building_experiment, reports_experiment].flat_map(&:variants)
      variants += capacity_experiment.variants + patched_experiment.variants
      assert_empty fields_left_at_default(pinned_experiments)
      assert_equal [:locations], fields_left_at_default(workloads)
      assert_empty fields_left_at_default(variants)
      assert_empty fields_left_at_default(variants.map(&:server))
      assert_empty fields_left_at_default(variants.filter_map(&:build))
    end

    def test_every_sample_run_opens_whole
      folders = Dir.glob("#{FIXTURES}/runs/*")
      assert_operator folders.size, :>=, 4
      folders.each do |folder|
        run = Store::RunFolder.new(folder).read
        read = values_by_class(run)
        RECORD_TYPES.each do |name, type|
          stored = stored_records(folder, name)
          assert_equal stored.size, read.fetch(type).size
          stored.zip(read.fetch(type)) { |data, value| assert_kept data, Store::Records.dump(value), folder }
        end
      end
    end

    private

    def values_by_class(run)
      {Plan => [run.plan], Pilot => run.pilots, Round => run.rounds, Void => run.voids, Failure => run.failures}
    end

    def stored_records(folder, name)
      files = Dir.glob("#{folder}/**/#{name}*.json").sort
      files.map { |file| JSON.parse(File.read(file, encoding: "UTF-8")).except("format") }
    end

    def assert_kept(stored, dumped, place)
      assert_equal JSON.generate(stored), JSON.generate(without_newer_fields(dumped, stored)), place
    end

    # A field that is younger than a sample is dumped with its default.
    def without_newer_fields(dumped, stored)
      return dumped.zip(stored).map { |pair| without_newer_fields(*pair) } if dumped.is_a?(Array) && stored.is_a?(Array)
      return dumped unless dumped.is_a?(Hash) && stored.is_a?(Hash)

      shared = dumped.keys & stored.keys
      shared.to_h { |key| [key, without_newer_fields(dumped[key], stored[key])] }
    end

    def fields_left_at_default(values)
      defaults = values.first.class.defaults
      defaults.keys.select { |field| values.all? { |value| value.public_send(field) == defaults.fetch(field) } }
    end

    def digest_and_identity(experiment)
      planning = Store::Planning.new(experiment, {}, host: nil)
      [planning.digest, planning.identity]
    end

    def pinned_experiments = [app_experiment, script_experiment, command_experiment]

    def baseline(file, **fields)
      Variant.new(name: "plain", locations: {"" => Location.new(file: "#{FOLDER}/#{file}", line: 9)}, **fields)
    end

    def patched_experiment
      variants = [Variant.new(name: "small", grows: false), Variant.new(name: "patched", patch: "/srv/out/fix.patch")]
      grown_experiment.with(variants:)
    end

    def ractors_experiment
      reports_experiment.then { |plain| plain.with(workloads: plain.workloads.map { |one| one.with(ractors: 2) }) }
    end

    def reports_experiment
      variants = %w[map each].each_with_index.map { |name, index| Variant.new(name:, report_index: index) }
      script_experiment.with(variants:)
    end

    def app_experiment
      workload = Workload.new(
        name: "shöp", root: FOLDER, paths: ["/", "/posts?page=2"], scenario: "#{FOLDER}/railgauge/scenario.rb",
        mode: "throughput", schedule: "isolated", actions: 400, warmup: 50, users: 8,
        env: {"API_TOKEN" => "pinned-token-1", "RAILS_ENV" => "staging", "REGION" => "north"},
        server: ServerSettings.new(command: %w[unicorn --listen 127.0.0.1:{port}]),
        boot_timeout_seconds: 200.0, request_timeout_seconds: 5.5, shared_database: true, shared_cache: true,
        preset: "rrb", primary: %w[p99], rate: 12.5, keep_alive: false, bootsnap: "cold",
        setup: [%w[bin/rails db:prepare], ["#{FOLDER}/bin/seed"]], reset: [%w[PGPASSWORD=x psql -f reset.sql]],
        mix_seed: 3, mix_of: "shop", action: "read"
      )
      tuned = Variant.new(
        name: "tuned", ruby: "/opt/rubies/3.4/bin/ruby", ruby_flags: %w[-W0], env: {"MALLOC_ARENA_MAX" => "2"},
        jit: "yjit", malloc: "/no-such-folder/lib/malloc.so", gc: {"heap_growth_factor" => 1.1, "auto_compact" => true},
        requires: ["#{FOLDER}/patch.rb", "json"], after_boot: "login('pinned-token-1')", ref: "main",
        server: ServerSettings.new(workers: 2, threads: 3, preload: false), gemfile: "#{FOLDER}/Gemfile.next"
      )
      Experiment.new(
        name: "shop", seed: 7, max_rounds: 12, exact_rounds: true, margin: 0.05, margins: {"pss" => 0.1},
        primary: %w[time pss], workloads: [workload], variants: [baseline("railgauge.yml"), tuned]
      )
    end

    def script_experiment
      workload = Workload.new(
        name: "parse", kind: "script", root: FOLDER, script: "#{FOLDER}/parse.rb", mode: "memory",
        arguments: ["--quick", "#{FOLDER}/input.txt"], report: "fast path", bundled: false
      )
      build = Build.new(
        source: "https://me:pinned-token-2@example.com/ruby.git", ref: "v3_4_1", patches: ["#{FOLDER}/gc.patch"],
        configure: %w[--enable-yjit], cflags: "-O3"
      )
      variants = [baseline("parse.yml"), Variant.new(name: "patched", build:)]
      Experiment.new(name: "parse", workloads: [workload], variants:)
    end

    def command_experiment
      workload = Workload.new(
        name: "sort", kind: "command", root: FOLDER, command: ["#{FOLDER}/bin/sort", "--all"], checksum: "sum \\h+",
        extracts: [Extract.new(name: "rows", pattern: "(\\d+) rows", better: "higher")]
      )
      variants = [
        baseline("sort.yml", baseline: "plain", cell: {"jit" => "off", "malloc" => "system"}),
        Variant.new(name: "yjit", baseline: "plain", cell: {"jit" => "yjit", "malloc" => "system"},
          server: ServerSettings.new(command: %w[falcon serve]))
      ]
      Experiment.new(name: "sort", workloads: [workload], variants:)
    end

    def allowing_experiment
      workload = Workload.new(name: "shop", root: FOLDER, paths: ["/"], allow: ["#{FOLDER}/log", "127.0.0.1:9200"])
      Experiment.new(name: "shop", workloads: [workload], variants: [baseline("shop.yml")])
    end

    def ignoring_experiment
      workload = Workload.new(name: "shop", root: FOLDER, paths: ["/"], ignore: ['data-build="\w+"'])
      under_load = workload.with(name: "shop under load", mode: "throughput", load_of: "shop")
      Experiment.new(name: "shop", workloads: [workload, under_load], variants: [baseline("shop.yml")])
    end

    def deployed_experiment
      workload = Workload.new(name: "shop", root: FOLDER, paths: ["/"], database_latency_seconds: 0.001, jobs: "enqueue")
      Experiment.new(name: "shop", workloads: [workload], variants: [baseline("shop.yml")])
    end

    def recorded_experiment
      workload = Workload.new(name: "shop", root: FOLDER, paths: ["/"], recording: "#{FOLDER}/railgauge/outside.json")
      Experiment.new(name: "shop", workloads: [workload], variants: [baseline("shop.yml")])
    end

    def grown_experiment
      workload = Workload.new(name: "shop", root: FOLDER, paths: ["/"], rows: {"default" => "10x", "reviews" => 5000})
      Experiment.new(name: "shop", workloads: [workload], variants: [baseline("shop.yml")])
    end

    def capacity_experiment
      workload = Workload.new(name: "shop", root: FOLDER, paths: ["/"], mode: "capacity", p99_seconds: 0.3)
      variant = baseline("shop.yml").with(server: ServerSettings.new(threads: 8, pool: 8))
      Experiment.new(name: "shop", workloads: [workload], variants: [variant])
    end

    def building_experiment
      workload = Workload.new(name: "shop", root: FOLDER, paths: ["/"], build: [%w[rake compile]])
      variant = Variant.new(name: "old", ref: "v1", ruby_from: ".ruby-version")
      Experiment.new(name: "shop", workloads: [workload], variants: [variant])
    end

    def builtin_experiment
      workloads = [Workload.builtin("forum"), Workload.builtin("liquid-parse")]
      Experiment.new(name: "suite", workloads:, variants: [baseline("suite.yml")])
    end
  end
end
