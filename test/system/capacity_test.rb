# frozen_string_literal: true

require "test_helper"

module Railgauge
  # Capacity on real servers. The apps mostly sleep, so a busy machine changes little of what is asserted.
  class CapacitySystemTest < Test
    include Chromium
    include CommandCase
    include InProcess
    include OtherRubies
    include SmallRails

    def test_a_search_that_is_killed_resumes_and_names_its_setting_on_a_page_for_a_phone
      quickly = %w[--p99 2s --workers 0 --threads 3,6 --budget 150s]
      arguments = [*Manual.step("railgauge capacity").arguments, installed(app("sleep 0.02\n#{OK}")), *quickly]
      killed = start(*arguments, "--out", "search")
      eventually("a round") { search_rounds.any? }
      killed.signal(:KILL)
      first_round = search_rounds.to_h { |file| [file, File.mtime(file)] }

      report = railgauge(*arguments, "--out", "search", "--format", "json").json
      best, other = report.fetch("settings")

      assert_equal first_round, first_round.to_h { |file, _| [file, File.mtime(file)] }
      assert_equal [0, 6, "threads"], best.values_at("workers", "threads", "limited_by")
      assert_equal [best, 3], [report.fetch("best"), other.fetch("threads")]
      assert_includes 50...300, best.fetch("rate")
      assert_includes 0.02..2, best.fetch("p99")
      assert_equal (500 / best.fetch("rate")).ceil, report.fetch("machines")
      assert_equal ["workers 0", "threads 6, 6"], report.fetch("puma")

      page = browse("#{scratch}/search/report.html", "--window-size=390,800")
      assert_equal ["1 process of 3 threads", "1 process of 6 threads", "limit"],
        page.scan(%r{<text[^>]*>(limit|1 process.*?)</text>}).flatten.sort
    end

    def test_a_limit_that_the_idle_app_misses_is_an_answer
      arguments = %w[--p99 5ms --workers 0 --threads 8 --budget 1m --format json]
      report = railgauge("capacity", installed(app("sleep 0.02\n#{OK}")), *arguments, status: 3).json

      assert_equal [nil, "idle_latency"], report.values_at("best", "problem")
      assert_operator report.dig("settings", 0, "idle_p99"), :>, 0.02
    end

    def test_a_variant_that_holds_no_rate_is_named_in_a_comparison
      installed(app("sleep(RubyVM::YJIT.enabled? ? 0.001 : 0.06)\n#{OK}", folder: "shop"))
      arguments = Manual.step("railgauge compare . jit=off jit=yjit --p99").arguments
      quickly = %w[--p99 55ms --exactly 2 --warmup 2 --budget 40s --format json]
      report = valid(railgauge(*arguments.map { |word| (word == ".") ? "shop" : word }, *quickly).out)
      capacity = report.fetch("comparisons").find { |comparison| comparison["primary"] }

      assert_equal ["capacity", 0], capacity.values_at("metric", "baseline_value")
      assert_equal 0.055, report.dig("workloads", 0, "p99")
      assert_match(/jit=off held no rate/, report.fetch("caveats").map { |caveat| caveat["message"] }.join)
    end

    def test_a_pool_that_is_too_small_is_named_and_can_be_sized
      action = "ActiveRecord::Base.connection_pool.with_connection { sleep 0.04 }"
      folder = rails(action, database: "{adapter: sqlite3, database: storage/shop.sqlite3, pool: 2}")
      options = {"p99" => "2s", "exactly" => "2", "warmup" => "20"}
      experiment = Config::CommandLine.experiment(installed(folder), %w[jit=off default], options)
      servers = [ServerSettings.new(threads: 6), ServerSettings.new(threads: 6, pool: 6)]
      variants = experiment.variants.zip(servers).map { |variant, server| variant.with(server:) }
      step_runner = Search::StepRunner.new("#{scratch}/steps", notify: proc {})
      run = step_runner.run("pools", experiment.with(variants:), budget_seconds: 70.0)

      assert_equal "database_pool", Analysis::Capacity::Bottleneck.of(run, run.experiment.workloads.first, "jit=off")
      small, sized = run.rounds.first.trials.map(&:readings)
      assert_operator small.fetch("capacity"), :<, 50
      assert_operator small.fetch("pool_time"), :>, 0.02
      assert_equal 0, sized.fetch("pool_time")
      assert_operator sized.fetch("capacity"), :>, small.fetch("capacity")

      findings = Analysis::Findings.of(run)
      Reports::Formats::TABLE.each_value { |format| refute_empty format.new(findings).to_s }
      assert_equal "capacity", findings.comparisons.find(&:primary).metric
    end

    def test_the_wait_is_read_in_each_kind_of_pool_of_sequel
      write("app/Gemfile", "source 'https://rubygems.org'\ngem 'sequel'\n")
      folder = app("DB.synchronize { sleep 0.02 }\n#{OK}", before: <<~RUBY)
        require "sequel"
        DB = Sequel.mock(max_connections: 1, pool_class: ENV.fetch("POOL").to_sym)
      RUBY
      kinds = %w[threaded sharded_threaded timed_queue sharded_timed_queue]
      variants = kinds.to_h { |kind| [kind, {ruby: ruby("3.4"), env: {POOL: kind}}] }
      workload = {app: folder, paths: "/", mode: "throughput", actions: 24, warmup: 12, server: {threads: 4}}
      write("trial.yml", JSON.generate({rounds: {exactly: 2}, workloads: {app: workload}, variants:}))
      railgauge("run", "trial.yml", "--out", "run")

      stored.rounds.first.trials.map(&:readings).each do |readings|
        assert_includes 0.4..1, readings.fetch("pool_time") / readings.fetch("in_app")
      end
    end

    # Each action computes, naps, and must then wait while the other threads compute.
    def test_throughput_mode_reads_the_queue_and_from_ruby_3_2_on_the_wait_for_the_gvl
      folder = app("200_000.times { nil }\nsleep 0.0001\n#{OK}")
      variants = {"own" => {}, "one_thread" => {"ruby" => ruby("3.4"), "server" => {"threads" => 1}}}
      %w[3.2 3.3 4.0].each { |version| variants["ruby-#{version}"] = {"ruby" => ruby(version)} }
      workload = {app: folder, paths: "/", mode: "throughput", actions: 48, warmup: 12, server: {threads: 4}}
      write("trial.yml", JSON.generate({rounds: {exactly: 2}, workloads: {app: workload}, variants:}))
      railgauge("run", "trial.yml", "--out", "run")
      own, one_thread, *threaded = stored.rounds.first.trials.map(&:readings)

      assert_equal RUBY_VERSION >= "3.2", own.key?("gvl_time")
      assert_operator one_thread.fetch("gvl_time"), :<, one_thread.fetch("in_app") * 0.3
      assert_operator one_thread.fetch("queue_time"), :>, one_thread.fetch("in_app") * 5
      threaded.each { |readings| assert_includes 0.3..1, readings.fetch("gvl_time") / readings.fetch("in_app") }
    end

    private

    # So that a first install of its gems takes none of a short budget.
    def installed(folder)
      railgauge("compare", folder, "default", "jit=off", *QUICK, "--out", "install")
      folder
    end

    def search_rounds = Dir.glob("#{scratch}/search/*/workloads/*/round-*.json")
  end
end
