# frozen_string_literal: true

require "test_helper"

module Railgauge
  class RightProgramTest < Test
    include CommandCase
    include Repository

    HOOKS = "cluster { before_worker_boot { $hook = :cluster } }\nsingle { $hook = :single }\n"

    def test_a_script_whose_installed_library_wins_is_told_so_first
      write("gem/bench.rb", <<~RUBY)
        $LOAD_PATH << File.expand_path("lib", __dir__)
        require "shellwords"
        run_benchmark { Shellwords.split("a b") }
      RUBY
      refs = revisions("gem", "lib/shellwords.rb", "", "sleep(1)")
      done = railgauge("compare", "gem/bench.rb", *refs, *%w[--exactly 2 --iterations 10 --warmup 2])
      assert_match(%r{\ANo file that differs between old and new was loaded by bench, .*lib/shellwords\.rb}m, done.out)
    end

    def test_each_revision_is_served_as_its_puma_configuration_says
      app("raise $hook.inspect unless $hook == (ENV['RAILGAUGE_VARIANT'] == 'old' ? :single : :cluster); #{OK}")
      # Railgauge's own Puma is older than these blocks, so only the probe is shown them.
      hooks = "if respond_to?(:cluster)\n#{HOOKS}end\n"
      refs = revisions("app", "config/puma.rb", "#{hooks}threads 2, 2", "#{hooks}workers 2\nthreads 4, 4")
      done = compare("app", *refs, "--mode", "latency", *QUICK)
      assert_equal [[0, 2], [2, 4]], done.setups.map { |setup| setup["server"].values_at("workers", "threads") }
      refute_includes done.caveats, "change_not_run"

      write("app/railgauge.yml", "workloads: {app: {app: ., paths: /, server: {threads: 3}}}\nvariants: {a: }\n")
      refused = railgauge("compare", "app", *refs, status: 2)
      assert_match(%r{config/puma\.rb .* differs in threads, but the workload's `server\.threads`}, refused.err)
    end

    private

    # Commits each text in turn, and gives the SPEC of each.
    def revisions(folder, path, *texts)
      %w[old new].zip(texts).map do |name, text|
        write("#{folder}/#{path}", text)
        "name=#{name},ref=#{commit_all(folder)}"
      end
    end
  end
end
