#!/usr/bin/env ruby
# frozen_string_literal: true

# What the probe and the fence cost: the forum as Railgauge starts it against the same under plain Puma, in lockstep.
require_relative "support/bench"

module Bench
  PAIRS_OF_ROUNDS = 10
  SCENARIO = Traffic::Scenario.for(FORUM)
  # Left to grow, the heap ends a step larger or smaller with any change to the boot, and that is worth more than the
  # probe costs.
  HEAP = {"RUBY_GC_HEAP_INIT_SLOTS" => "600000"}.freeze
  PUMA = '$stdout.sync = true; trap(:URG) { GC.start || puts("collected") }; Puma::CLI.new(ARGV).run'

  def self.bare_puma(slot, seed)
    port = System::Ports.free(1).first
    slot.reset
    puma = ["-rbundler/setup", "-rpuma/cli", "-e", PUMA, "--", "-C", "-", "-t", "1:1", "-b", "tcp://127.0.0.1:#{port}"]
    System::Child.supervise(slot.commands.plain_ruby(*puma, env: HEAP), output: slot.log) do |child|
      sleep(0.05) until File.read(slot.log).include?("Ctrl-C") || child.status
      yield Traffic::Client.new(SCENARIO, port:, users: FORUM.users, seed:, timeout_seconds: 30).tap(&:sign_in), child
    end
  end

  # The block runs a major GC within the warm-up, as a round does.
  def self.log_ratio(players, seed)
    deck = Traffic::Deck.new(SCENARIO, users: FORUM.users, seed:)
    order = Measuring::Turns::TurnOrder.new(2, seed.random("order"))
    play = lambda do |count|
      deck.deal(count).each_with_object([0.0, 0.0]) do |step, seconds|
        order.next_for(step.action).each do |index|
          seconds[index] += players[index].play(step)
          sleep(0.001)
        end
      end
    end
    play.call(80)
    yield
    play.call(seed.random("warmup").rand(0..40))
    bare, probed = play.call(300)
    Math.log(probed / bare)
  end

  def self.both_pumas(bare, probed, seed, bare_first:)
    if bare_first
      bare_puma(bare, seed) { |client, child| serve(probed, SCENARIO, seed:) { |server| yield client, child, server } }
    else
      serve(probed, SCENARIO, seed:) { |server| bare_puma(bare, seed) { |client, child| yield client, child, server } }
    end
  end

  def self.round(bare, probed, seed, bare_first:)
    both_pumas(bare, probed, seed, bare_first:) do |client, child, server|
      System::Pinning.together([child.pid, *server.process_tree.pids], seed.random) do
        log_ratio([client, server], seed) do
          server.probe.collect_garbage
          Process.kill(:URG, child.pid)
          sleep(0.05) until File.read(bare.log).include?("collected") || child.status
        end
      end
    end
  end

  # Neither variant names a JIT, since only the probe can keep Rails from turning one on.
  slots(%w[one two].map { |name| Variant.new(name:, env: HEAP) }) do |prepared|
    # The kernel hands out its scattered pages first, so the Puma that boots second gets longer runs of memory, and is
    # faster for it. Each pair of rounds has both orders.
    pairs = Array.new(PAIRS_OF_ROUNDS) do |pair|
      [true, false].each_with_index.map do |bare_first, index|
        round(*prepared.rotate(pair), Seed.new(number: 2 * pair + index), bare_first:)
      end
    end
    puts "Booting second changes time per action by #{change(pairs.map { |second, first| (second - first) / 2 })}"
    ratios = pairs.map { |pair| pair.sum / 2 }
    _low, high = Stats::Estimate.of(ratios).interval(0.95)
    target("the probe changes time per action by #{change(ratios)}; target under 1%", high < 0.01)
  end
end
