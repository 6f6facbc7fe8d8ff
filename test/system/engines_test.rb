# frozen_string_literal: true

require "etc"
require "test_helper"

module Railgauge
  class EnginesTest < Test
    include CommandCase
    include OtherRubies
    include Repository

    FEW = %w[--exactly 2 --iterations 40 --warmup 60].freeze

    def test_a_script_runs_on_every_cruby_with_its_jit
      wanted = [%w[2.3 off], %w[2.6 mjit], %w[3.4 yjit], %w[4.0 yjit], %w[4.0 zjit]]
      specs = wanted.map { |version, jit| "ruby=#{ruby(version)},jit=#{jit}" }
      done = compare("arrays-first", "jit=off", *specs, *FEW)
      assert_equal wanted, done.setups.drop(1).map { |setup| [setup["ruby_version"][0, 3], setup["jit"]] }
      counters = done.json.dig("workloads", 0, "variants").last(4).map { |variant| variant["counters"] }
      compiled = counters.map { |each| each.values_at("jit.compiled_libraries", "jit.compiled_iseq_count").compact.sum }
      assert compiled.all?(&:positive?), compiled.inspect
      assert_equal [0], stored.rounds.flat_map(&:trials).map { |trial| trial.readings["allocations"].floor }.uniq
      assert_nothing_refused
    end

    def test_the_work_of_a_script_with_sockets_is_checked_under_mjit
      write("bench.rb", "require 'socket'\nrun_benchmark { 1 }")
      done = compare("bench.rb", "ruby=#{ruby("2.6")}", "ruby=#{ruby("2.6")},jit=mjit", *FEW)

      assert done.json.dig("workloads", 0, "work_checked"), done.caveats.inspect
    end

    def test_a_script_runs_on_jruby_whose_compilers_keep_every_core
      write("bench.rb", <<~RUBY)
        run_benchmark { Array.new(2000) { |index| index.to_s }.sort }
        threads = Dir["/proc/self/task/*/status"].map { |file| File.read(file) }
        cores = threads.grep(/^Name:.*Compiler/).map { |text| text[/^Cpus_allowed_list:\\s*(.*)/, 1] }
        puts "cores: \#{cores.uniq.join(" ")}"
      RUBY
      done = compare("bench.rb", "default", "name=java,ruby=#{jruby}", *FEW)
      assert_equal %w[off jvm], done.setups.map { |setup| setup["jit"] }
      assert_operator done.json.dig("workloads", 0, "variants", 1, "counters", "jit.compile_time_ms"), :>, 0
      all_cores = File.read("/proc/self/status")[/^Cpus_allowed_list:\s*(.*)/, 1]
      assert_equal all_cores, File.read("#{scratch}/run/workloads/bench/logs/java.log")[/^cores: (.*)/, 1]
      assert_nothing_refused
    end

    def test_an_app_runs_on_jruby_through_another_gemfile_and_its_guards_hold
      write("app/Gemfile", "source 'https://rubygems.org'\ngem 'rack', '~> 2.2'\n")
      write("app/Gemfile.jruby", "source 'https://rubygems.org'\ngem 'rack', '~> 2.2'\ngem 'puma', '~> 6.4'\n")
      write("app/lib/mail.rb", "module Mail; class Message; def delivery_method; :smtp; end; end; end")
      root = app(<<~RUBY, before: "require './lib/mail'")
        raise "mail would be sent" if Mail::Message.new.delivery_method == :smtp
        #{OK}
      RUBY
      done = compare(root, "default", "ruby=#{jruby},gemfile=app/Gemfile.jruby", *QUICK)
      assert_match(/\Ajruby/, done.setups.last["ruby"])
      assert_nothing_refused
    end

    def test_the_forum_says_at_once_that_it_cannot_run_on_an_old_ruby
      done = compare("forum", "default", "ruby=#{ruby("2.3")}", status: 2)
      assert_match(/has Ruby 2.3.*forum needs CRuby 3.1 or later/, done.err)
      refute File.exist?("#{scratch}/run")
    end

    def test_the_built_in_scripts_with_gems_run_on_two_rubies
      write("trial.yml", <<~YAML)
        rounds: {exactly: 2}
        workloads: {some: {suite: core, only: [rails-posts, rdoc, liquid], iterations: 3, warmup: 1}}
        matrix: {ruby: [default, #{ruby("4.0")}]}
      YAML
      comparisons = railgauge("run", "trial.yml", "--out", "run", "--format", "json").json["comparisons"]
      found = comparisons.select { |each| each["metric"] == "p90" }
      assert_equal %w[rails-posts rdoc liquid-parse liquid-render liquid-both], found.map { |each| each["workload"] }
      assert_nothing_refused
    end

    def test_a_native_gem_that_fails_to_build_shows_its_log
      write("project/broken/broken.gemspec", <<~RUBY)
        Gem::Specification.new do |spec|
          spec.name = "broken"
          spec.version = "1"
          spec.summary = spec.author = "x"
          spec.files = spec.extensions = ["extconf.rb"]
        end
      RUBY
      write("project/broken/extconf.rb", "abort 'libbroken is missing'")
      commit_all("project/broken")
      write("project/Gemfile", "gem 'broken', git: '#{scratch}/project/broken'")
      write("project/bench.rb", "run_benchmark {}")
      done = compare("project/bench.rb", "default", status: 3, env: {"XDG_CACHE_HOME" => "#{scratch}/cache"})
      assert_match(/could not install the gems.*libbroken is missing/m, done.err)
      assert_empty Dir.glob("#{scratch}/cache/railgauge/bundles/*")
    end

    def test_the_doctor_measures
      found = railgauge(*Manual.step("railgauge doctor").arguments, "--format", "json").json
      assert_equal [System::Host.core_count, %w[1 5 30]], [found["cores"], found.dig("aa", "detectable").keys]
      assert_operator found.dig("aa", "spread"), :>, 0
    end

    private

    def jruby = need("JRuby", System::Executable.find("jruby"))
  end
end
