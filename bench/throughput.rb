#!/usr/bin/env ruby
# frozen_string_literal: true

# Throughput against wrk's: one server, the same request and the same connections, in alternating slices.
require "net/http"
require_relative "support/bench"

module Bench
  SLICES = 100
  PAGE = FORUM.with(scenario: nil, paths: ["/login"], mode: "throughput", users: 8)

  def self.own_rate(server, deck, count)
    actions, seconds = server.play_together(deck.deal(count), rate: nil).steady
    actions / seconds
  ensure
    server.client.close
  end

  # Rails does more for a request with a session and a browser's headers, so wrk must send them too.
  def self.headers(server)
    cookie = Net::HTTP.start("127.0.0.1", server.port, nil) { |http| http.get(PAGE.paths.first) }["set-cookie"][/[^;]*/]
    request = Traffic::Request.new("GET", PAGE.paths.first, {}, Traffic::RequestHeaders.new({}))
    request.bytes(cookie:, token: nil, label: "0").lines(chomp: true)[1..-2]
  end

  def self.wrk_rate(server)
    @header_flags ||= headers(server).flat_map { |line| ["-H", line] }
    url = "http://127.0.0.1:#{server.port}#{PAGE.paths.first}"
    output = IO.popen(["wrk", *@header_flags, "-t1", "-c#{PAGE.users}", "-d1s", url], &:read)
    abort "wrk got wrong responses:\n#{output}" if output.include?("Non-2xx")
    Float(output[%r{Requests/sec:\s*(\S+)}, 1])
  end

  slots([PLAIN], workload: PAGE) do |prepared|
    scenario = Traffic::Scenario.for(PAGE)
    seed = Seed.new(number: 1)
    deck = Traffic::Deck.new(scenario, users: PAGE.users, seed:)
    serve(prepared.first, scenario, seed:) do |server|
      count = own_rate(server, deck, 1000).round
      own, wrk = Array.new(SLICES) do |index|
        first = wrk_rate(server) if index.odd?
        [own_rate(server, deck, count), first || wrk_rate(server)]
      end.transpose
      ratios = own.zip(wrk).map { |ours, theirs| Math.log(ours / theirs) }
      rates = [own, wrk].map { |values| Stats::Descriptive.mean(values).round }
      text = "#{rates.join(" against wrk's ")} a second: #{change(ratios)}"
      target("#{text}; target within 5%", Stats::Descriptive.mean(ratios).abs <= 0.05)
    end
  end
end
