#!/usr/bin/env ruby
# frozen_string_literal: true

# Usage: bench/seeds.rb [APP [RUBY]]
# Times the railgauge/seeds.rb that `init` writes, with the app's boot and its schema, on the manual's shop or on a
# Rails app with SQLite. It comes before every comparison.
require_relative "support/bench"

module Bench
  MOST_SECONDS = 15
  root = File.expand_path(ARGV.fetch(0) { "#{ROOT}/test/fixtures/shop/app" })

  Dir.mktmpdir("railgauge-bench-") do |scratch|
    app = File.join(scratch, "app")
    FileUtils.cp_r(root, app)
    FileUtils.cp(Dir.glob("#{ROOT}/workloads/forum/Gemfile*"), app) unless File.exist?("#{app}/Gemfile")
    workload = Onboarding::Outline.new(app).workload.with(setup: [["ruby", Onboarding::Sources::SeedsSource::TEMPLATE]])
    plan = Experiment.new(name: "seeds", workloads: [workload], variants: [Variant.new(name: "a", ruby: ARGV[1])])
    told = []
    Measuring::App::Driver.open(workload, plan, notify: ->(text, **) { told << [text, System::Clock.now] }, &:prepare)

    began_at = told.reverse.find { |text, _| text.start_with?("Setting up", "Installing") }.last
    made, ended_at = told.find { |text, _| text.start_with?("Made") }
    seconds = ended_at - began_at
    target("#{made}: #{seconds.round(1)} s (target: under #{MOST_SECONDS} s)", seconds < MOST_SECONDS)
  end
end
