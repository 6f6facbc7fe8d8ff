#!/usr/bin/env ruby
# frozen_string_literal: true

# What checking the work costs on the forum: how it moves `time`, and how much longer it makes a round.
require_relative "support/bench"

module Bench
  SECONDS = Float(ARGV.fetch(0, 120))
  BLOCK_ACTIONS = 4
  ROUND_PAIRS = 3
  SCENARIO = Traffic::Scenario.for(FORUM)
  READS = SCENARIO.with(actions: SCENARIO.actions.slice("latest", "read_topic", "search"))

  # The seconds that the actions are charged, and those that pass.
  def self.play_block(server, steps, witness)
    server.client.witness = witness
    started_at = System::Clock.now
    charged = steps.sum { |step| server.play(step) }
    [charged, System::Clock.now - started_at]
  end

  # One server plays the same reads with its replies kept and not, in the order ABBA or BAAB. Gives both log ratios.
  def self.log_ratios_of(server, steps, witness, number)
    order = [witness, nil, nil, witness].rotate(2 * (number % 2))
    play_block(server, steps, nil)
    kept, bare = order.map { |each| [each, play_block(server, steps, each)] }.partition(&:first)
    totals = [kept, bare].map { |blocks| blocks.map(&:last).transpose.map(&:sum) }
    totals.transpose.map { |with, without| Math.log(with / without) }
  end

  # A fresh witness for every 800 actions has as much to keep as that of a round.
  def self.keeping_ratios(slot)
    seed = Seed.new(number: 1)
    deck = Traffic::Deck.new(READS, users: FORUM.users, seed:)
    serve(slot, READS, seed:) do |server|
      System::Pinning.together(server.process_tree.pids, seed.random) do
        play_block(server, deck.deal(200), nil)
        witness = Work::Witness.new
        deadline = System::Clock.now + SECONDS
        (0..).lazy.take_while { System::Clock.now < deadline }.map do |number|
          witness.start if witness.steps.size >= 800
          log_ratios_of(server, deck.deal(BLOCK_ACTIONS), witness, number)
        end.to_a
      end
    end
  end

  # The share by which a round takes longer than its own phases.
  def self.share_beyond_phases(app, pilot, number)
    started_at = System::Clock.now
    round = app.round(pilot, number, attempt: 0)
    abort "identical variants differ: #{round.differences.map(&:sample)}" if round.differences.any?
    (System::Clock.now - started_at) / round.seconds - 1
  end

  System::MachineLock.hold(waiting: method(:warn)) do
    Measuring::App::Driver.open(FORUM, experiment([PLAIN, SAME]), notify: method(:warn)) do |app|
      app.prepare
      pilot = app.pilot(attempt: 0)
      abort "the check failed: #{pilot.differences.map(&:sample)}" if !pilot.work_checked || pilot.differences.any?

      comparing = (1..ROUND_PAIRS).map do |number|
        checked, unchecked = [true, false].map { |on| share_beyond_phases(app, pilot.with(work_checked: on), number) }
        checked - unchecked
      end
      charged, passed = keeping_ratios(app.slots.first).transpose

      low, high = Stats::Estimate.of(charged).interval(0.95)
      target("keeping replies moves time per action by #{change(charged)}; target under 0.5%", [-low, high].max < 0.005)
      added = Stats::Descriptive.mean(comparing) + Math.exp(Stats::Descriptive.mean(passed)) - 1
      percent = (added * 100).round(1)
      target("keeping and comparing replies adds #{percent}% to a round; target under 10%", added < 0.1)
    end
  end
end
