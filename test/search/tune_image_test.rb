# frozen_string_literal: true

require "minitest/mock"
require "test_helper"

module Railgauge
  # What `tune` makes of an app on Rails' own image.
  class TuneImageTest < Test
    # How each release preloads jemalloc: a line of its Dockerfile, and one of its entrypoint.
    RELEASES = {
      "7.2" => ["", 'if [ -z "${LD_PRELOAD+x}" ]; then export LD_PRELOAD="$(echo /usr/lib/*/libjemalloc.so.2)"; fi'],
      "8.0" => ["", 'if [ -z "${LD_PRELOAD+x}" ]; then LD_PRELOAD=$(find /usr/lib -name libjemalloc.so.2); fi'],
      "8.1" => ['ENV LD_PRELOAD="/usr/local/lib/libjemalloc.so"', ""]
    }.freeze

    def setup
      skip "the mallocs are not installed" unless Rubies::Malloc::KNOWN.keys.all? { |name| Rubies::Malloc.find(name) }
      write("config.ru", "")
    end

    def test_the_jemalloc_that_the_image_preloads_is_no_gain
      assert_equal ["jemalloc"], tune("jemalloc").changes
      RELEASES.each_key do |release|
        image(release)
        assert_empty tune("jemalloc").changes, release
      end
    end

    def test_the_lines_replace_the_images_malloc
      RELEASES.keys.product(["tcmalloc", nil]).each do |release, malloc|
        image(release)
        image(release, *lines_of(tune(malloc)))
        assert_equal [malloc], [deployed.variant.malloc], release
      end
    end

    def test_the_lines_hold_nothing_of_this_machine
      Rubies::Malloc::KNOWN.each_key do |malloc|
        text = lines_of(tune(malloc)).join("\n")
        refute_match(/x86_64|aarch64|mimalloc2|mimalloc\.so\.\d/, text)
        linked = text[%r{ln -sf /usr/lib/\S+/(\S+) /usr/local/lib/ }, 1]
        assert_match(%r{^ENV LD_PRELOAD=/usr/local/lib/#{Regexp.escape(linked)}$}, text)
      end
    end

    def test_a_malloc_that_stays_gets_no_line_and_a_jit_that_goes_is_turned_off
      baseline = Variant.new(name: "deployed", malloc: "jemalloc", jit: "yjit")
      lines = Search::Recipe.new(baseline.with(jit: "off"), baseline:).dockerfile
      assert_equal ["ENV RUBYOPT=--disable-yjit"], lines.grep_v(/\A#/)
    end

    def test_no_malloc_is_advised_where_the_deployed_one_cannot_be_had
      image("8.1")
      tuning = Rubies::Malloc.stub(:find, nil) { tune("tcmalloc") }
      assert_empty tuning.changes
      assert_match(/deployed with jemalloc, which this machine lacks/, tuning.caveats.map(&:message).join)
    end

    def test_the_experiment_outranks_the_image_kind_by_kind
      image("8.1", "ENV MALLOC_CONF=narenas:2 RUBY_GC_HEAP_GROWTH_FACTOR=1.5 WEB_CONCURRENCY=9")
      assert_equal %w[jemalloc MALLOC_CONF RUBY_GC_HEAP_GROWTH_FACTOR], deployed.additions
      assert_equal %w[RUBY_GC_HEAP_GROWTH_FACTOR], deployed(malloc: "system").additions
      assert_empty deployed(env: {"MALLOC_ARENA_MAX" => "2"}, gc: {"heap_free_slots" => 9000}).additions
    end

    private

    def image(release, *more_lines)
      line, entrypoint = RELEASES.fetch(release)
      write("Dockerfile", ["FROM ruby:slim AS base", line, *more_lines, "FROM base", ""].join("\n"))
      write("bin/docker-entrypoint", "#{entrypoint}\n")
    end

    def workload = Workload.new(name: "forum", root: scratch, paths: ["/"])

    def deployed(**settings) = Search::DeployedBaseline.new(workload, Variant.new(name: "one", **settings))

    # That malloc alone is faster.
    def tune(malloc)
      step_runner = SimulatedStepRunner.new(Random.new(1), noise: 0.001) do |variant|
        {"time" => (variant.malloc == malloc) ? 0.8 : 1.0, "pss" => Runs::MB}
      end
      experiment = Runs.plan(variants: %w[one]).experiment.with(workloads: [workload])
      limits = {budget_seconds: 900.0, most_bytes: nil}
      Search::Tune.new(experiment, goal: "time", step_runner:, notify: proc {}, **limits).call
    end

    def lines_of(tuning) = JSON.parse(Search::TuningReport.new(tuning).json).dig("winner", "dockerfile")
  end
end
