# frozen_string_literal: true

require "test_helper"

module Railgauge
  # Linux without /proc or `taskset` stands in for macOS.
  class BareSystemTest < Test
    include CommandCase

    UNSHARE = %w[unshare --map-root-user --mount].freeze

    def test_an_app_is_timed_without_proc_and_memory_is_absent
      %w[latency throughput].each do |mode|
        done = without_proc("compare", app, "default", "malloc=jemalloc", *QUICK, "--mode", mode, "--format", "json")
        assert_includes done.caveats, "no_procfs"
        assert_equal 2, done.comparison("p50")["rounds"]
        assert_equal [nil, nil], [done.comparison("pss"), done.comparison("cpu_time")]
      end
    end

    def test_a_script_is_timed_and_profiled_without_proc
      script = write("bench.rb", "def fill = Array.new(20_000) { |index| index.to_s }\nrun_benchmark { fill }")
      sizes = %w[--iterations 40 --warmup 1 --format json]
      compared = without_proc("compare", script, "default", "jit=yjit", "--exactly", "2", *sizes)
      assert_includes compared.caveats, "no_procfs"
      profiled = without_proc("profile", script, "--no-headroom", "--out", "profile", *sizes)
      assert_in_delta 20_000, profiled.json.dig("totals", "objects"), 100
    end

    def test_what_cannot_be_read_or_proven_is_refused
      memory = without_proc("compare", app, "default", "jit=yjit", "--mode", "memory", status: 2)
      assert_match(%r{pss is read from /proc}, memory.err)
      no_malloc = Dir.glob("/usr/lib/*/libz.so.1").first
      preloaded = without_proc("compare", app, "default", "malloc=#{no_malloc}", status: 2)
      assert_match(/malloc still comes from/, preloaded.err)
    end

    def test_without_taskset_the_run_says_so
      folder = FileUtils.mkdir_p("#{scratch}/bin").first
      programs = Dir.glob("/usr/bin/*").grep_v(/taskset\z/)
      programs.each { |file| File.symlink(file, File.join(folder, File.basename(file))) }
      assert_includes compare(app, "default", "jit=yjit", *QUICK, env: {"PATH" => folder}).caveats, "unpinned"
    end

    private

    def without_proc(*arguments, **options)
      need("`unshare` with user namespaces", system(*UNSHARE, "true", err: File::NULL))
      hiding_proc = [*UNSHARE, "sh", "-c", 'mount -t tmpfs none /proc && exec "$@"', "sh"]
      railgauge(*arguments, command: [*hiding_proc, RbConfig.ruby, COMMAND], **options)
    end
  end
end
