# frozen_string_literal: true

require "test_helper"

module Railgauge
  class SideBySideCommandTest < Test
    include CommandCase

    PROCFS = System::Platforms::Procfs
    # However slow the machine is today and whatever its cores, lanes are used. With HOLD set, they create that file.
    PRELUDE = <<~RUBY
      require "#{ROOT}/bin/bootstrap"
      Bootstrap.setup_command
      require "#{ROOT}/lib/railgauge"
      Railgauge::System::Platform.current.define_singleton_method(:first_sibling) { |core| core }
      Railgauge::System::Platform.current.define_singleton_method(:cpu_quota) { nil }
      Railgauge::Running::Lanes::Scheduler.prepend(Module.new do
        def saves_time?(_dues, places) = places.any? && (!ENV["HOLD"] || File.write(ENV["HOLD"], ""))
      end)
      load "#{ROOT}/exe/railgauge"
    RUBY

    def setup
      need("a second core", System::Pinning.available? && System::Pinning.cores.size > 1)
      wait = "sleep(0.02) while File.exist?(#{hold.dump})"
      app(before: wait)
      write("script/bench.rb", "#{wait}\nrun_benchmark(1) { 1000.times.sum }\n")
      write("railgauge.yml", <<~YAML)
        rounds: {exactly: 4}
        workloads:
          app: {app: app, paths: [/], mode: latency, actions: 10, warmup: 2}
          script: {script: script/bench.rb, iterations: 10, warmup: 2}
        variants: {one: {}, other: {}}
      YAML
    end

    def test_lanes_have_their_own_cores_and_end_with_the_run_which_resumes
      interrupted = start_held
      assert_equal 2, program_cores.uniq.size
      assert_empty program_cores.uniq.reduce(:&)
      interrupted.signal(:INT)
      finish(interrupted, status: 130)
      assert_empty programs + lanes
      assert_empty Dir.children("#{scratch}/tmp")

      start_held.signal(:KILL)
      eventually("the end of the lanes and their programs") { (programs + lanes).empty? }

      File.delete(hold)
      assert_includes finish(start_run).out.split.join(" "), "Of the 8 rounds, 2 ran beside"
      assert_equal [[1, 1, 1, 2]] * 2, %w[app script].map { |name| stored.rounds_of(name).map(&:at_once) }
      assert_empty Dir.children("#{scratch}/tmp")
    end

    private

    def hold = File.join(scratch, "hold")

    def start_run(env = {})
      command = [RbConfig.ruby, write("prelude.rb", PRELUDE)]
      start("run", "--out", "run", command:, env: {"RAILGAUGE_ROUNDS_AT_ONCE" => "2", **env})
    end

    def start_held
      FileUtils.rm_f(hold)
      start_run("HOLD" => hold).tap do |command|
        eventually("the lanes' programs") { command.status || (File.exist?(hold) && programs.size == 4) }
        assert_nil command.status, command.err
      end
    end

    def pids = System::Platform.current.processes.map(&:pid)

    def lanes = pids.select { |pid| PROCFS.read("#{pid}/cmdline")&.include?("#{scratch}/prelude.rb") }

    def programs = pids.select { |pid| PROCFS.link_target("#{pid}/cwd")&.start_with?("#{scratch}/tmp/") }

    def program_cores
      programs.map { |pid| PROCFS.read("#{pid}/status")[/^Cpus_allowed_list:\s*(\S+)/, 1].split(",") }
    end
  end
end
