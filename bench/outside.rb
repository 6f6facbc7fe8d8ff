#!/usr/bin/env ruby
# frozen_string_literal: true

# How true the time of an answered outside call is: over TLS, on a new connection and on a kept one, and from a
# recording of the largest size.
require_relative "support/rack_app"
require "json"

module Bench
  ACTIONS = Integer(ENV.fetch("ACTIONS", 40))
  TAKES = [0.02, 0.08].freeze
  URL = "https://rates.example/v1"
  CLIENTS = {
    "a new connection" => "Net::HTTP.get(URI('#{URL}/latest'))",
    "a kept connection" => "($http ||= Net::HTTP.start('rates.example', use_ssl: true)).get('/v1/latest')"
  }.freeze

  def self.write_recording(path, seconds, others:)
    paths = ["latest"] + Array.new(others) { |number| "items/#{number}" }
    answers = paths.map { |path| {method: "GET", url: "#{URL}/#{path}", takes: seconds, json: {eur: 0.91}} }
    File.write(path, JSON.generate(answers:))
  end

  # What the call adds to an action, and what is booked for it.
  def self.measure(code, seconds, others: 0)
    rack_app("require 'net/http'; #{code} if ENV['CALL']", actions: ACTIONS, warmup: 10) do |app|
      recording = File.join(app.root, "outside.json")
      write_recording(recording, seconds, others:)
      variants = [PLAIN, PLAIN.with(name: "calls", env: {"CALL" => "1"})]
      workload = app.with(mode: "latency", recording:, ignore: [Workload::IGNORE_ALL])
      run, _seconds = run(experiment(variants, workloads: [workload], max_rounds: 2, exact_rounds: true))
      mean = ->(variant, metric) { run.rounds_of("app").sum { |round| round.reading(variant, metric) } / 2 }
      [mean["calls", "time"] - mean["plain", "time"], mean["calls", "outside_time"]]
    end
  end

  def self.check(name, code, seconds, others: 0)
    added, booked = measure(code, seconds, others:)
    text = format("%s, takes %g ms: booked %.2f ms (within 10%%), and the action gains %.2f ms",
      name, seconds * 1000, booked * 1000, added * 1000)
    target(text, (booked / seconds - 1).abs <= 0.1)
  end

  CLIENTS.each { |name, code| TAKES.each { |seconds| check(name, code, seconds) } }
  others = Outside::RecordingFile::MOST_ANSWERS - 1
  check("#{others + 1} answers", CLIENTS.fetch("a kept connection"), TAKES.first, others:)
end
