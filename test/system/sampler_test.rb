# frozen_string_literal: true

require "test_helper"

module Railgauge
  class SamplerTest < Test
    include CommandCase
    include NativeCase
    include OtherRubies

    MILLISECONDS = {
      "Object#in_fiber" => 9, "Object#beside_fiber" => 1, "Object#in_thread" => 6, "Object#in_pool" => 3,
      "Object#at_depth" => 4, "Object#naps" => 5, "page.erb" => 2
    }.freeze
    ALLOCATING = %w[Object#in_fiber Object#in_thread Object#at_depth].freeze
    FAULTS = File.read(File.join(FIXTURES, "profiles/faults.rb"))
    HAZARDS = <<~RUBY
      require "fiddle"
      USLEEP = Fiddle::Function.new(Fiddle::Handle::DEFAULT["usleep"], [Fiddle::TYPE_INT], Fiddle::TYPE_INT)
      NESTED = (1..100_000).reduce([]) { |inner, _| [inner] }
      def native_wait = USLEEP.call(20_000).zero? || raise("a signal cut the wait short")
      def overflow
        NESTED.inspect
      rescue SystemStackError
        nil
      end
      def in_ractor = 300_000.times { "x" * 50 }
      def ractor = Ractor.new { in_ractor }.then { |each| each.respond_to?(:take) ? each.take : each.value }
      timed { faults; native_wait; overflow; system("true", exception: true); ractor }
    RUBY

    def test_fibers_threads_forks_and_deep_stacks_on_ruby_3_1_beside_busy_processes
      beside_busy_processes { check_shapes(RbConfig.ruby, "off") }
    end

    def test_fibers_threads_forks_and_deep_stacks_on_ruby_3_4 = check_shapes(ruby("3.4"), "off")

    def test_fibers_threads_forks_and_deep_stacks_on_ruby_4_0_with_yjit = check_shapes(ruby("4.0"), "yjit")

    def test_nothing_crashes_it_and_no_wait_is_cut_short
      settings = {
        RbConfig.ruby => ["--yjit"], ruby("3.2") => [], ruby("3.3") => ["--yjit"], ruby("4.0") => ["--zjit"]
      }
      settings.each do |ruby, flags|
        _, methods = native("#{FAULTS}#{HAZARDS}", ruby:, flags:)
        assert_operator methods["Object#native_wait"].total[:idle_s], :>, 0.015, ruby
        assert_includes methods, "Object#work", ruby
        assert_includes methods, "Object#in_ractor", ruby unless ruby == RbConfig.ruby
      end
    end

    def test_under_yjit_a_function_in_c_is_charged_to_its_caller_and_not_to_the_next_method
      code = <<~RUBY
        NUMBERS = (1..5000).to_a.shuffle(random: Random.new(1))
        def tiny = 1
        def sorts = NUMBERS.sort && tiny
        50.times { sorts }
        timed { 300.times { sorts } }
      RUBY
      [RbConfig.ruby, ruby("3.4")].each do |ruby|
        _, methods = native(code, ruby:, flags: ["--yjit"])
        assert_operator methods["Array#sort"].total[:wall_s], :>, 0.8 * methods["Object#sorts"].total[:wall_s]
      end
    end

    def test_explain_beside_busy_processes_has_the_culprit_first_and_its_true_cost
      write("bench.rb", <<~RUBY)
        def now = Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID)
        def steady(deadline = now + 0.004) = (5000.times {} while now < deadline)
        def slowed(deadline = now + Float(ENV["SECONDS_SPENT"])) = (5000.times {} while now < deadline)
        run_benchmark { steady; slowed }
      RUBY
      write("trial.yml", <<~YAML)
        workloads: {bench: {script: bench.rb, iterations: 20, warmup: 1}}
        rounds: {exactly: 2}
        variants:
          old: {env: {SECONDS_SPENT: "0.002"}}
          new: {ruby: #{ruby("4.0")}, env: {SECONDS_SPENT: "0.004"}}
      YAML
      railgauge("run", "trial.yml", "--out", "run")
      explained = beside_busy_processes { railgauge("explain", "run", "--format", "json").json }

      first = explained["methods"].first
      assert_equal "Object#slowed", first["name"]
      assert_in_epsilon 0.002, first.dig("total", "wall_s"), 0.25
    end

    private

    def check_shapes(ruby, jit)
      FileUtils.cp(File.join(FIXTURES, "profiles/shapes.rb"), scratch)
      write("trial.yml", <<~YAML)
        workloads: {shapes: {script: shapes.rb, iterations: 15, warmup: 1}}
        variants: {one: {ruby: #{ruby}, jit: "#{jit}"}}
      YAML
      report = railgauge("profile", "trial.yml", "--out", "out", "--no-headroom", "--format", "json").json
      totals = report["methods"].to_h { |method| method.values_at("name", "total") }
      check_time(totals.transform_values { |costs| costs["wall_s"] * 1000 }, report.dig("totals", "wall_s") * 1000)
      ALLOCATING.each { |name| assert_in_epsilon 2000, totals.dig(name, "objects"), 0.3, name }
      assert_operator totals.dig("Object#naps", "idle_s"), :>, 0.004
      assert_match(/^\(fibers\);.*Object#in_fiber;Object#make/, File.read("#{scratch}/out/objects.folded"))
    end

    # A forked child's time is not the profiler's to see, so that wait is as long as the machine makes it.
    def check_time(spent, whole)
      MILLISECONDS.each { |name, truth| assert_in_delta truth, spent.fetch(name), 0.4 + truth * 0.2, name }
      assert_operator spent.fetch("Object#halfway"), :>=, spent.fetch("Object#at_depth")
      assert_operator spent.fetch("Thread#join", 0) + spent.fetch("Object#asks_pool", 0), :<, 3
      assert_in_epsilon MILLISECONDS.values.sum, whole - spent.fetch("Object#forks"), 0.2
    end

    def beside_busy_processes
      pids = Array.new(2) { spawn(RbConfig.ruby, "--disable-gems", "-e", "nil while Process.ppid == #{Process.pid}") }
      yield
    ensure
      pids&.each { |pid| Process.kill(:KILL, pid) && Process.wait(pid) }
    end
  end
end
