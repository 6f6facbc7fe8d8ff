# frozen_string_literal: true

# Rack apps whose variant does the same work, at a cost that the mean time of one request may hide.
module Bench
  module Gallery
    LEAK_TRIAL = {mode: "memory", actions: 20_000}.freeze

    rack "no change", "equivalent", workload: {}, request: "spin(200_000) || 'ok'"
    rack "a fifth less work", "better", request: "spin(CHANGED ? 160_000 : 200_000) || 'ok'"
    rack "a tenth more work", "worse", request: "spin(CHANGED ? 220_000 : 200_000) || 'ok'"

    rack "a rare action takes 2.5 times as long", "mixed", says: /checkout/, workload: {},
      request: <<~RUBY, scenario: <<~SCENARIO
        checkout = env["PATH_INFO"] == "/checkout"
        spin((checkout ? 250_000 : 95_000).then { |changed| CHANGED ? changed : 100_000 }) || "ok"
      RUBY
        action(:browse, weight: 49) { |user| user.get "/" }
        action(:checkout) { |user| user.get "/checkout" }
      SCENARIO

    rack "one request in 50 takes six times as long", "mixed", says: /p99/, workload: {},
      boot: "$served = 0", request: <<~RUBY
        changed = (($served += 1) % 50 == 0) ? 1_200_000 : 170_000
        spin(CHANGED ? changed : 200_000) || "ok"
      RUBY

    rack "a busy wait in place of a sleep", "mixed", says: /CPU/, workload: {mode: "latency", actions: 60, warmup: 10},
      request: <<~RUBY
        deadline = Time.now + 0.004
        CHANGED ? (nil while Time.now < deadline) : sleep(0.005)
        "ok"
      RUBY

    rack "a lock around a wait", %w[worse mixed], workload: {}, boot: "LOCK = Mutex.new", request: <<~RUBY
      CHANGED ? LOCK.synchronize { sleep 0.03 } : sleep(0.03)
      "ok"
    RUBY

    rack "more threads for an app that waits", "better", variant: {server: {threads: 6}},
      workload: {server: {threads: 1}}, request: "sleep(0.005) && 'ok'"

    rack "two threads that release the GVL", "better", workload: {}, boot: <<~BOOT, request: <<~RUBY
      require "zlib"
      TEXT = Random.new(1).bytes(100_000).unpack1("H*")
    BOOT
      halves = Array.new(2) { -> { Zlib.deflate(TEXT).size } }
      (CHANGED ? halves.map { |half| Thread.new(&half) }.map(&:value) : halves.map(&:call)).sum.to_s
    RUBY

    rack "a gain that decays by the request", %w[worse mixed inconclusive], workload: {},
      boot: "$served = 0", request: "spin(CHANGED ? 170_000 + ($served += 1) * 8 : 200_000) || 'ok'"

    rack "slower until request 20,000", %w[worse inconclusive], says: /up to [\d,]+ actions old/, workload: {},
      boot: "$served = 0", request: <<~RUBY
        changed = (($served += 1) < 20_000) ? 220_000 : 100_000
        spin(CHANGED ? changed : 200_000) || "ok"
      RUBY

    rack "400 bytes kept a request", %w[mixed worse], says: /million actions/, workload: LEAK_TRIAL,
      settings: {rounds: 5}, boot: "BALLAST = 'x' * 70_000_000\nKEPT = []", request: <<~RUBY
        KEPT << "y" * 360 if CHANGED
        "ok"
      RUBY

    rack "a list held to its last 50 strings", "equivalent", says: /levels off/, workload: LEAK_TRIAL,
      settings: {rounds: 5, margin: "10%"}, boot: "BALLAST = 'x' * 200_000_000\nRECENT = []", request: <<~RUBY
        text = "y" * 10_000
        RECENT << text if CHANGED
        RECENT.shift if RECENT.size > 50
        "ok"
      RUBY
  end
end
