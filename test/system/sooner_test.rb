# frozen_string_literal: true

require "test_helper"

module Railgauge
  # The seconds that a run saves, on real processes. Boots and actions are counted, and none is timed.
  class SoonerTest < Test
    SCRIPT = <<~RUBY
      require_relative "work"
      run_benchmark { work }
    RUBY

    def setup
      @cache_home = ENV["XDG_CACHE_HOME"]
      ENV["XDG_CACHE_HOME"] = File.join(scratch, "cache")
      @script = write("code/bench.rb", SCRIPT)
      write("code/work.rb", "def work = 2000.times.sum")
    end

    def teardown
      ENV["XDG_CACHE_HOME"] = @cache_home
      super
    end

    def test_a_second_pilot_is_short_goes_on_as_round_one_and_still_checks_the_work
      first, = pilot
      second, round = pilot
      assert_equal [first.warmup, first.curves], [second.warmup, second.curves]
      assert_predicate second, :work_checked
      assert_equal [1, %w[a b]], [round.number, round.trials.map(&:variant)]
      assert_operator round.warmup, :>=, second.warmup
      assert(round.trials.all? { |trial| trial.readings.fetch("time").positive? })
    end

    def test_each_input_of_the_sizes_changes_their_key
      usual = key
      assert_equal usual, key(seed: 9, max_rounds: 7, margin: 0.1, name: "other")
      keys = [
        key(variant: {env: {"B" => "2"}}), key(variant: {gc: {"heap_growth_factor" => 1.1}}),
        key(variant: {requires: [write("extra.rb", "")]}), key(workload: {env: {"SIZE" => "9"}}),
        key(workload: {arguments: ["big"]}), key(workload: {actions: 5}),
        System::Host.stub(:core_count, 99) { key }
      ]
      %w[work.rb bench.rb].each do |file|
        File.write(File.join(scratch, "code", file), "\n1", mode: "a")
        keys << key
      end
      assert_equal keys.size + 1, [usual, *keys].uniq.size
    end

    def test_servers_that_warm_up_together_are_at_work_at_once_and_take_turns_when_timed
      skip "needs two cores" if System::Host.core_count < 2

      notes = FileUtils.mkdir_p(File.join(scratch, "notes")).first
      write("app/config.ru", <<~RUBY)
        run(lambda do |_env|
          File.write("#{notes}/log", "(", mode: "a")
          sleep(0.2)
          File.write("#{notes}/log", ")", mode: "a")
          [200, {}, ["ok"]]
        end)
      RUBY
      ENV["XDG_CACHE_HOME"] = @cache_home
      workload = Workload.new(name: "app", root: File.join(scratch, "app"), paths: ["/"], allow: [notes])
      sizes = Pilot.new(workload: "app", schedule: "interleaved", actions: 1, warmup: 1, together: true)
      with_driver(Measuring::App::Driver, workload) do |driver|
        [0, 1].each { |attempt| driver.round(sizes, 1, attempt:) }
      end
      assert_equal "(())()()" + "()()()()", File.read("#{notes}/log")
    end

    private

    def script_workload = Config::CommandLine.experiment(@script, ["default"]).workloads.first

    def with_driver(kind, workload, variant: {}, **settings)
      variants = [Variant.new(name: "a"), Variant.new(name: "b", env: {"B" => "1"}).with(**variant)]
      experiment = Experiment.new(name: "sooner", workloads: [workload], variants:, **settings)
      kind.open(workload, experiment, notify: ->(_text) {}) do |driver|
        driver.prepare
        yield driver
      end
    end

    # However busy the machine, the pace of a moment ago holds.
    def pilot
      with_driver(Measuring::Script::Driver, script_workload) do |driver|
        lenient = Module.new { def alike?(_gaps) = true }
        new_memory = Measuring::Pilots::Memory.method(:new)
        pilot = Measuring::Pilots::Memory.stub(:new, ->(inputs, **options) { new_memory.call(inputs, **options).extend(lenient) }) do
          driver.pilot(attempt: 0, goes_on: true)
        end
        [pilot, driver.first_round(pilot)]
      end
    end

    def key(workload: {}, **settings)
      with_driver(Measuring::Script::Driver, script_workload.with(**workload), **settings) do |driver|
        Measuring::Pilots::Memory.stub(:new, ->(inputs, **) { throw :key, inputs }) do
          catch(:key) { driver.pilot(attempt: 0) }
        end
      end
    end
  end
end
