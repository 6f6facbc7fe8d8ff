# frozen_string_literal: true

require "open3"
require_relative "command"

module Bench
  # A new cgroup below this process's own, in which `railgauge` runs. It needs the right to make one there, and under
  # cgroups 2 a parent that hands the controller down already.
  class Container
    Result = Struct.new(:exit_code, :errors, :run)

    ENTER = 'echo $$ > "$0/cgroup.procs" && exec "$@"'
    PERIOD_MICROSECONDS = 100_000

    def self.with_quota(cores, &block)
      allowed = (cores * PERIOD_MICROSECONDS).round
      below_own("cpu", {"cpu.max" => "#{allowed} #{PERIOD_MICROSECONDS}", "cpu.cfs_quota_us" => allowed}, &block)
    end

    def self.with_memory(megabytes, &block)
      bytes = megabytes * 1024 * 1024
      below_own("memory", {"memory.max" => bytes, "memory.limit_in_bytes" => bytes}, &block)
    end

    # The settings are alternatives, one for each version of cgroups.
    def self.below_own(controller, settings)
      parent = Railgauge::System::Platforms::Cgroups::Limits.new.folders_of(controller).first
      folder = File.join(parent || abort("There is no #{controller} cgroup here."), "railgauge-bench-#{Process.pid}")
      Dir.mkdir(folder)
      begin
        name, value = settings.find { |file, _| File.exist?(File.join(folder, file)) }
        File.write(File.join(folder, name || abort("#{parent} does not hand #{controller} down.")), value)
        yield new(folder)
      ensure
        sleep(0.05) until File.read(File.join(folder, "cgroup.procs")).empty?
        Dir.rmdir(folder)
      end
    end

    def initialize(folder)
      @folder = folder
    end

    def compare(*arguments, chdir:) = railgauge("compare", *arguments, chdir:)

    def railgauge(*arguments, chdir:)
      Dir.mktmpdir do |scratch|
        out = File.join(scratch, "run")
        command = [RbConfig.ruby, Command::PROGRAM, *arguments, "--out", out]
        report, errors, status = Open3.capture3("sh", "-c", ENTER, @folder, *command, chdir:)
        puts report, errors if ENV["BENCH_REPORTS"]
        Result.new(status.exitstatus, errors, (Railgauge::Store::RunFolder.new(out).read if status.success?))
      end
    end
  end
end
