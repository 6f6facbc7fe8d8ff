#!/usr/bin/env ruby
# frozen_string_literal: true

# Railgauge under a real CPU quota and a real memory limit. Name cases to run only those.
require_relative "support/container"

module Bench
  MOST_THROTTLED = 0.01
  FILES = {
    "spin.rb" => "count = Integer(ENV.fetch('N'))\nrun_benchmark { i = 0; i += 1 while i < count }\n",
    "app/config.ru" => <<~RUBY,
      run(lambda do |_env|
        i = 0
        i += 1 while i < 100_000
        [200, {"content-type" => "text/plain"}, ["ok"]]
      end)
    RUBY
    "job.yml" => <<~YAML,
      rounds: {exactly: 3}
      workloads: {job: {command: [ruby, -e, "i = 0; n = ENV['N'].to_i; i += 1 while i < n"], iterations: 2}}
      variants: {long: {env: {N: 20000000}}, short: {env: {N: 16000000}}}
    YAML
    "hog.rb" => "run_benchmark { 'x' * Integer(ENV.fetch('N')) }\n",
    "cache.rb" => <<~RUBY
      File.open("filler", "w") { |file| 400.times { file.write("x" * 1_000_000) && file.fsync && GC.start } }
      run_benchmark { sleep 0.001 }
    RUBY
  }.freeze

  class << self
    def wanted?(name) = ARGV.empty? || ARGV.include?(name)

    def measured(result) = result.run || abort(result.errors)

    def overall(run) = Analysis::Verdicts::Overall.all(run).first

    def throttled(run)
      Stats::Descriptive.mean(run.rounds.flat_map(&:trials).map { |trial| trial.diagnostics.fetch("throttled_share") })
    end

    def percent(share) = format("%.2f%%", share * 100)

    def rests(chdir)
      arguments = %w[spin.rb env.N=200000 env.N=220000 --exactly 5 --iterations 120 --warmup 20]
      run = measured(Container.with_quota(0.5) { |container| container.compare(*arguments, chdir:) })
      found = overall(run).primary.first
      target(
        "half a CPU, a script with 10% more work: #{describe(found)}, " \
          "stopped #{percent(throttled(run))} of the time; target worse by 7 to 13%, and under 1%",
        found.worse? && found.ratio.between?(1.07, 1.13) && throttled(run) < MOST_THROTTLED
      )
    end

    def cores(chdir)
      arguments = %w[app env.WEB_CONCURRENCY=auto server.workers=3 --mode throughput]
      arguments += %w[--exactly 3 --actions 600 --warmup 100]
      run = measured(Container.with_quota(1.5) { |container| container.compare(*arguments, chdir:) })
      workers = run.pilots.first.setup_of(run.experiment.baseline.name).server.workers
      target(
        "1.5 CPUs, 3 workers under load: `auto` is #{workers}, stopped #{percent(throttled(run))} of the time; " \
          "target 1, and under 1%",
        workers == 1 && throttled(run) < MOST_THROTTLED
      )
    end

    def doubt(chdir)
      run = measured(Container.with_quota(0.5) { |container| container.railgauge("run", "job.yml", chdir:) })
      doubts = overall(run).doubts.map(&:code)
      target(
        "half a CPU, a command too long for one period: #{overall(run).verdict} (#{doubts.join(", ")}), " \
          "stopped #{percent(throttled(run))} of the time; target inconclusive for cpu_throttled",
        overall(run).verdict == "inconclusive" && doubts.include?("cpu_throttled")
      )
    end

    def oom(chdir)
      arguments = %w[hog.rb env.N=10 env.N=500000000]
      result = Container.with_memory(300) { |container| container.compare(*arguments, chdir:) }
      named = result.errors[/variant env.N=500000000 .*OOM killer.*300 MB\)/]
      target("300 MB, a script that takes 500: #{named || result.errors}; target the OOM killer named", !named.nil?)
    end

    def cache(chdir)
      arguments = %w[cache.rb default --exactly 2 --iterations 400 --warmup 1]
      result = Container.with_memory(300) { |container| container.compare(*arguments, chdir:) }
      target("300 MB, a script that writes a file of 400: exit #{result.exit_code}; target 0", result.exit_code.zero?)
    end
  end

  Dir.mktmpdir do |folder|
    FILES.each { |path, text| System::AtomicFile.write(File.join(folder, path), text) }
    %w[rests cores doubt oom cache].each { |name| public_send(name, folder) if wanted?(name) }
  end
end
