#!/usr/bin/env ruby
# frozen_string_literal: true

# Usage: bench/capacity_forum.rb [--sweep=ROUNDS] [OPTION...]
# `capacity --p99 300ms` on the forum, then k6 at 90% and 125% of its rate. k6 must be on PATH. Other options
# go to `capacity`.
# With --sweep, every setting that the search could choose has that many rounds. The best of so many rough figures is
# lucky, so that one then meets the search's choice on fresh rounds.
require_relative "support/command"
require_relative "support/k6"

Capacity = Railgauge::Search::Capacity
LIMIT = 0.3
QUESTION = Capacity::Question.new(p99_seconds: LIMIT, budget_seconds: 86_400.0)
DUEL_ROUNDS = 6
SWEEP = /\A--sweep=(\d+)\z/
SWEEP_ROUNDS = ARGV.grep(SWEEP) { $1.to_i }.first

def search
  Bench::Command.run("capacity", "forum", "--p99", "#{LIMIT}s", *ARGV.grep_v(SWEEP), chdir: Dir.pwd) do |command|
    puts command.report.fetch("answer")
    command.report.fetch("settings").each { |one| puts one.slice("workers", "threads", "rate", "rounds", "limited_by") }
    Bench.target("the answer took #{command.seconds.round} s; target 600", command.seconds <= 600)
    [command.report.fetch("best"), command.seconds]
  end
end

# Adds to the block's figures how many cores the server and k6 kept busy, which tells whose doing a miss is.
def with_cores_used(server)
  used = -> { [server.rescan.cpu_seconds, Process.times.then { |times| times.cutime + times.cstime }] }
  before = used.call
  figures = yield
  cores = used.call.zip(before).map { |now, earlier| (now - earlier) / Bench::K6::SECONDS }
  [*figures, format("cores: %.2f for the server, %.2f for k6", *cores)]
end

def check_with_k6(setting, rate)
  workload = Bench::FORUM.with(mode: "capacity", p99_seconds: LIMIT, users: 12, keep_alive: false)
  scenario = Railgauge::Traffic::Scenario.for(workload)
  seed = Railgauge::Seed.new(number: 1)
  Bench.slots([setting.variant_of(Bench::PLAIN, workload)], workload:) do |slots|
    Bench.serve(slots.first, scenario, seed:) do |server|
      k6 = Bench::K6.new(server, Railgauge::Traffic::Deck.new(scenario, users: 12, seed:).scatter(1000))
      {0.9 => true, 1.25 => false}.each do |share, should_hold|
        p99, failed, dropped, cores = with_cores_used(server) { k6.run(rate * share) }
        figures = "a p99 of #{(p99 * 1000).round} ms, #{failed} failed and #{dropped} dropped (#{cores})"
        holds = p99 <= LIMIT && dropped.zero?
        met = failed.zero? && holds == should_hold
        Bench.target("k6 at #{(share * 100).round}% has #{figures}; target #{should_hold ? "holds" : "misses"}", met)
      end
    end
  end
end

# Each heat also has the same one setting, which tells how the machine has drifted.
def sweep(heats, cores)
  settings = Capacity::Choices.new(QUESTION).all(cores)
  anchor = settings.find { |setting| setting.size == [cores, 3] }
  settings.group_by(&:workers).each_value { |row| heats.run("sweep", [anchor] | row, rounds: SWEEP_ROUNDS) }
  Capacity::Standings.new(heats.all).all
end

def duel(heats, choice, rival)
  return Bench.target("the sweep's best is the search's choice", true) if choice == rival

  heat = heats.run("duel", [rival, choice], rounds: DUEL_ROUNDS)
  log_ratios = heat.rates_of(choice).zip(heat.rates_of(rival)).map { |own, other| Math.log(own / other) }
  near = Railgauge::Stats::Descriptive.mean(log_ratios) >= Math.log(0.95)
  Bench.target("#{choice.name} holds #{Bench.change(log_ratios)} against #{rival.name}; target -5%", near)
end

best, search_seconds = search
choice = Capacity::Setting.new(workers: best.fetch("workers"), threads: best.fetch("threads"))
check_with_k6(choice, best.fetch("rate"))
exit unless SWEEP_ROUNDS

Dir.mktmpdir do |folder|
  step_runner = Railgauge::Search::StepRunner.new(folder, notify: proc {})
  heats = Capacity::Heats.new(Bench.experiment([Bench::PLAIN]), QUESTION, step_runner:)
  started = step_runner.now
  standings = sweep(heats, best.fetch("cores"))
  share = search_seconds / (step_runner.now - started)
  puts(standings.map { |one| "#{one.setting.name}: #{one.rate.round}" })
  Bench.target("the search took #{(share * 100).round}% of the sweep's time; target 25%", share <= 0.25)
  duel(heats, choice, standings.first.setting)
end
