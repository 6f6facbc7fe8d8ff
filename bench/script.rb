#!/usr/bin/env ruby
# frozen_string_literal: true

# Usage: bench/script.rb schedules|planted SCRIPT
# On a script that calls run_benchmark, such as one of ruby-bench's: interleaved against isolated, or the time to find a
# planted 3%.
require_relative "support/schedules"

question, script = ARGV
workload = Railgauge::Config::CommandLine.experiment(script, ["default"]).workloads.first
case question
when "schedules" then Bench::Schedules.new(workload, [Bench::PLAIN, Bench::SAME]).report(times_sooner: 10)
when "planted"
  plant = File.expand_path("support/plant.rb", __dir__)
  shares = {"plain" => "0", "slower" => "0.03"}
  variants = shares.map { |name, share| Bench::PLAIN.with(name:, requires: [plant], env: {"PLANTED" => share}) }
  (1..3).each do |seed|
    run, seconds = Bench.run(Bench.experiment(variants, workloads: [workload], seed:))
    found = Bench.primary(run, workload.name)
    Bench.target("#{Bench.describe(found)} and #{seconds.round} s; target worse in 60 s", found.worse? && seconds <= 60)
  end
else abort "Usage: bench/script.rb schedules|planted SCRIPT"
end
