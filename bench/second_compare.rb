#!/usr/bin/env ruby
# frozen_string_literal: true

# How soon the same `compare` of two commits of the shop starts timing when it is run again, and that it finds the same.
require_relative "support/command"
%w[sample_log sample_app].each { |name| require_relative "../test/support/manual/#{name}" }

module Bench
  ARGUMENTS = %w[compare . ref=main ref=drop-preload --exactly 3].freeze
  SPARE_SECONDS = 5

  Second = Struct.new(:before_boot, :before_timing, :boot, :findings)

  # Both runs have the same TIMELINE, since the environment counts for the cache.
  def self.compare(shop, env)
    timeline = "#{shop}.timeline"
    File.write(timeline, "")
    started = System::Clock.now
    program = "#{__dir__}/support/timeline.rb"
    Command.run(*ARGUMENTS, chdir: shop, program:, env: env.merge("TIMELINE" => timeline)) do |command|
      marks = File.readlines(timeline).map(&:split).reverse.to_h.transform_values { |at| at.to_f - started }
      boots = command.stored_run.rounds.drop(1).map { |round| round.phases.fetch("boot") }
      Second.new(*marks.fetch_values("boot", "timing"), boots.min, findings_of(command))
    end
  end

  # All that does not depend on the machine's speed.
  def self.findings_of(command)
    report = command.report
    {
      verdicts: report["verdicts"].map { |overall| overall.slice("workload", "variant", "verdict") },
      **report.slice("differences", "query_changes", "changed_lines")
    }
  end

  Dir.mktmpdir do |folder|
    shop = File.join(folder, "shop")
    Manual::SampleApp.build(shop, with_experiment: true)
    first, second = [{"RAILGAUGE_NO_CACHE" => "1"}, {}].map { |env| compare(shop, env) }

    puts format("with nothing cached, it boots after %.1f s, and starts timing after %.1f s", *first.to_a.first(2))
    sentence = "the second compare boots after %.1f s, and starts timing after %.1f s; a boot takes %.1f s"
    target("#{format(sentence, *second.to_a.first(3))}; target a boot and #{SPARE_SECONDS} s",
      second.before_timing <= second.boot + SPARE_SECONDS)
    verdict = first.findings[:verdicts].first.fetch("verdict")
    target("both give the same verdict (#{verdict}), queries, lines and differences", first.findings == second.findings)
  end
end
