# frozen_string_literal: true

require "test_helper"

module Railgauge
  class RestorationTest < Test
    FILE = <<~YAML
      workloads:
        shop:
          app: .
          paths: /
          env: {DATABASE_URL: "sqlite3:storage/development.sqlite3"}
          setup: ["ruby seeds.rb"]
      variants:
        one: {}
        two: {env: {TOKEN: from-the-file}}
    YAML

    def setup
      write("config.ru", "")
      write("railgauge.yml", FILE)
    end

    def test_compare_gets_the_files_values_back_and_keeps_its_own_options_and_variants
      plan = plan_of(Config::CommandLine.experiment(scratch, %w[jit=off jit=yjit], "actions" => "7"))
      refute_includes plan.experiment.workloads.first.env.values.join, "storage"
      restored = Store::Restoration.new(plan).experiment
      workload = restored.workloads.first
      assert_equal({"DATABASE_URL" => "sqlite3:storage/development.sqlite3"}, workload.env)
      assert_equal [[%w[ruby seeds.rb]], 7], [workload.setup, workload.actions]
      assert_equal %w[off yjit], restored.variants.map(&:jit)
    end

    def test_a_run_of_the_file_gets_its_variants_values_back
      plan = plan_of(Config::ExperimentFile.load("#{scratch}/railgauge.yml"))
      assert_equal({"TOKEN" => "from-the-file"}, Store::Restoration.new(plan).experiment.variants.last.env)
    end

    def test_a_value_that_the_file_does_not_have_is_refused
      plan = plan_of(Config::CommandLine.experiment(scratch, %w[default name=two,env.API_KEY=typed]))
      assert_match(/could be secrets/, assert_raises(InputError) { Store::Restoration.new(plan).experiment }.message)

      plan = plan_of(Config::CommandLine.experiment(scratch, %w[jit=off jit=yjit]))
      write("railgauge.yml", FILE.sub("ruby seeds.rb", "sh other.sh"))
      assert_raises(InputError) { Store::Restoration.new(plan).experiment }
    end

    private

    def plan_of(experiment)
      source = Store::Planning.new(experiment, {}).source
      Struct.new(:experiment, :source).new(Store::Redaction.new(experiment).masked, source)
    end
  end
end
