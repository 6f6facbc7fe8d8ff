#!/usr/bin/env ruby
# frozen_string_literal: true

# What the fence costs: the forum inside it against the forum with `allow: all`, in lockstep; and the start and the end
# of a trial under a warden against those of a plain child.
require_relative "support/bench"

module Bench
  ROUNDS = Integer(ENV.fetch("ROUNDS", 40))
  WARMUP = 100
  ACTIONS = 300
  STARTS = 100
  SCENARIO = Traffic::Scenario.for(FORUM)
  # Left to grow, the heap ends a step larger or smaller with any change to the boot, which would hide the fence's cost.
  VARIANT = PLAIN.with(env: {"RUBY_GC_HEAP_INIT_SLOTS" => "600000"})

  def self.with_slots
    System::MachineLock.hold(waiting: method(:warn)) do
      prepared(FORUM.with(allow: [Workload::ALLOW_ALL]), "open") do |open|
        prepared(FORUM, "shut") { |fenced| yield open, fenced }
      end
    end
  end

  def self.prepared(workload, name)
    alone = experiment([VARIANT.with(name:)], workloads: [workload])
    Measuring::App::Driver.open(workload, alone, notify: method(:warn)) do |app|
      app.prepare
      app.slots.first.fence.watch_writes = false
      yield app.slots.first
    end
  end

  # A round as a run has it, of two slots that no experiment could have together.
  def self.log_ratio(open, fenced, number)
    slots = [open, fenced]
    launcher = Measuring::App::Launcher.new(slots, Measuring::App::Sites.new(SCENARIO))
    attempt = Measuring::Trials::Attempt.numbered(0, slots:, seed: Seed.new(number:))
    pilot = Pilot.new(workload: FORUM.name, schedule: "interleaved", actions: ACTIONS, warmup: WARMUP)
    round = Measuring::Modes::TimedRound.new(launcher, attempt, pilot).call(number)
    Math.log(round.reading(fenced.name, "time") / round.reading(open.name, "time"))
  end

  def self.seconds_of
    started_at = System::Clock.now
    yield
    System::Clock.now - started_at
  end

  # Both run `true`, and are stopped when it has ended.
  def self.extra_seconds(slot)
    slot.reset
    probed = slot.commands.task_command([])
    probed = probed.with(command: probed.command.with(argv: ["/bin/true"]))
    plain = seconds_of { System::Child.supervise(probed.command, output: slot.log, &:wait) }
    fenced = seconds_of { Fence::Warden.capture(probed, log: slot.log, timeout_seconds: 10.0) }
    fenced - plain
  end

  abort "the kernel cannot fence: #{Fence::Guard.kernel_problem}" if Fence::Guard.kernel_problem
  with_slots do |open, fenced|
    extra = Stats::Estimate.of(Array.new(STARTS) { extra_seconds(fenced) * 1000 })
    figures = format("%.1f ms [%.1f, %.1f]", extra.mean, *extra.interval(0.95))
    target("the fence adds #{figures} to a trial; target under 50", extra.mean < 50)

    ratios = (1..ROUNDS).map { |number| log_ratio(open, fenced, number) }
    met = Stats::Descriptive.mean(ratios) < 0.005
    target("it changes time per action by #{change(ratios)}; target under 0.5%", met)
  end
end
