# frozen_string_literal: true

require "test_helper"

module Railgauge
  class DeploymentTest < Test
    DOCKERFILE = <<~'TEXT'
      FROM ruby:3.4 AS base
      ENV RAILS_ENV="production" \
          # RUBY_YJIT_ENABLE=1 \
          LD_PRELOAD="/usr/local/lib/libjemalloc.so" \
          MALLOC_CONF="narenas:2,background_thread:true"
      FROM base AS build
      ENV RUBY_GC_HEAP_GROWTH_FACTOR=1.5
      FROM base
      ENV RAILS_MAX_THREADS 4
    TEXT

    def setup = write("config.ru", "")

    def test_the_baseline_has_what_the_web_server_is_deployed_with
      skip "jemalloc is not installed" unless Rubies::Malloc.find("jemalloc")

      write("Dockerfile", DOCKERFILE)
      write("Procfile", "web: RAILS_MAX_THREADS=6 puma\njobs: RAILS_MAX_THREADS=9 sidekiq\n")
      write("config/deploy.yml", "env:\n  clear:\n    WEB_CONCURRENCY: auto # all cores\nvolumes: []\n")
      baseline, candidate = variants_written(jit: "yjit")
      env = {"MALLOC_CONF" => "narenas:2,background_thread:true", "RAILS_MAX_THREADS" => "6"}
      assert_equal [nil, "jemalloc"], [baseline.jit, baseline.malloc]
      assert_equal env.merge("WEB_CONCURRENCY" => "auto"), baseline.env
      assert_equal ["off", "jemalloc", baseline.env], [candidate.jit, candidate.malloc, candidate.env]
    end

    def test_the_candidate_is_something_that_the_app_lacks
      assert_equal %w[deployed yjit], variants_written(jit: "off").map(&:name)
      assert_equal %w[deployed no-jit], variants_written(jit: "yjit").map(&:name)
      assert_equal %w[deployed roomy-heap], variants_written(jit: nil).map(&:name)
    end

    def test_a_setting_that_cannot_be_had_here_is_left_out_and_named
      write("Dockerfile", "FROM ruby\nENV WEB_CONCURRENCY=$CORES RUBY_GC_NO_SUCH=1\n")
      assert_empty variants_written(jit: "off").first.env
      assert_match(/# The deployment's WEB_CONCURRENCY is left out.*RUBY_GC_NO_SUCH is left out/m, @text)
    end

    def test_any_way_to_write_an_assignment_gives_its_value
      random = Random.new(13)
      forms = ["%s=%s", "export %s=%s", "  %s = %s", "  %s: %s", "ENV %s %s", "ENV A=b %s=%s C=d"]
      200.times do
        value = Array.new(random.rand(1..12)) { [*"a".."z", *"0".."9", ":", ",", ".", "/"].sample(random:) }.join
        quote = ["", '"', "'"].sample(random:)
        line = format(forms.sample(random:), "MALLOC_CONF", "#{quote}#{value}#{quote}")
        text = ["# MALLOC_CONF=no", "MY_MALLOC_CONF=no", "echo ${MALLOC_CONF=no}", line].shuffle(random:).join("\n")
        assert_equal({"MALLOC_CONF" => value}, Onboarding::DeployedVariables.in_text(text), text)
      end
    end

    private

    def variants_written(jit:)
      outline = Onboarding::Outline.new(scratch)
      deployment = Onboarding::Deployment.new(outline, Variant.new(name: "deployed"))
      settings = {baseline: deployment.variant, omissions: deployment.omissions, jit:, yjit: true, notes: []}
      @text = Onboarding::ExperimentText.new(workload: outline.workload, **settings).to_s
      write("railgauge/scenario.rb", "")
      Config::ExperimentFile.load(write("railgauge.yml", @text)).variants
    end
  end
end
