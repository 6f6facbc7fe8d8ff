#!/usr/bin/env ruby
# frozen_string_literal: true

# Usage: bench/side_by_side.rb [BLOCKS] [script|cache|rack|forum...]
# Whether rounds stay as quiet, unbiased and independent two at once. A block is two rounds of one program in turn, and
# then two at once, in lanes. Intervals are at 99.5%, but for those of a change, which are at 95%.
require_relative "support/bench"

module Bench
  # The rounds of one program, as pairs that ran in turn and pairs that ran at once.
  class SideBySide
    include Railgauge

    # A run has up to 12 targets, and should seldom miss one by chance.
    LEVEL = 0.995
    Pair = Struct.new(:rounds, :seconds)

    def initialize(workload, variants, blocks:)
      experiment = Bench.experiment(variants, workloads: [workload])
      kind = Measuring::Kinds::TABLE.fetch(workload.kind)
      kind.open(workload, experiment, notify: method(:warn)) do |one|
        kind.open(workload, experiment, notify: method(:warn)) { |other| measure([one, other], blocks) }
      end
    end

    def report(name)
      puts "#{name}: #{2 * @blocks.size} rounds each way, with #{@spare_core ? "a" : "no"} core to spare"
      %w[time cpu_time].each { |metric| report_spread(metric) }
      report_bias
      report_correlation
      %w[time pss].each { |metric| report_figure(metric) }
      rates = both(@blocks) { |pairs| 120 / mean(pairs.map(&:seconds)) }
      tell(format("rounds a minute: %.1f in turn, %.1f at once", *rates))
    end

    private

    def measure(drivers, blocks)
      drivers.each(&:prepare)
      pilot = drivers.first.pilot(attempt: 0, judged: false, budget_seconds: 5.0)
      # The first fills each copy's caches.
      dues = drivers.map do |driver|
        lone_rounds = [driver.round(pilot, 1, attempt: 0)]
        Running::Lanes::DueRound.new(driver:, pilot:, number: 1, attempt: 0, lone_rounds:, primary: ["time"])
      end
      places = places_for(dues)
      numbers = (2..).each
      @blocks = Array.new(blocks) do
        in_turn, at_once = Array.new(2) { dues.map { |due| due.with(number: numbers.next) } }
        [timed { in_turn.map(&:measure) }, timed { in_lanes(at_once, places) }]
      end
    end

    def places_for(dues)
      usual = Running::Lanes::Room.new(nil).lanes_for(dues)
      @spare_core = usual.any?
      places = @spare_core ? usual : Running::Lanes::Room.new("2").lanes_for(dues)
      places.any? ? places : abort("This needs two physical cores.")
    end

    def in_lanes(dues, places)
      lanes = dues.zip(places).map { |due, cores| Running::Lanes::Lane.new(due, cores:) }
      lanes.map(&:outcome).map { |outcome| outcome.round || abort(outcome.trouble) }
    ensure
      lanes&.each(&:stop)
    end

    def timed
      started_at = System::Clock.now
      Pair.new(yield, System::Clock.now - started_at)
    end

    # CPU time leaves out the interruptions by other programs, which a spare core would take. Without one, Railgauge
    # does not run rounds at once, so `time` has no target.
    def report_spread(metric)
      spread = ->(pairs) { Stats::Descriptive.stddev(log_ratios(pairs, metric)) * 100 }
      times = quotient(&spread)
      text = format("spread of #{metric}: %.2f%% in turn, %.2f%% at once", *both(@blocks, &spread))
      text += ", #{interval(times)} times as much"
      (@spare_core || metric == "cpu_time") ? Bench.target("#{text}; target 1", times[1] <= 1) : tell(text)
    end

    def report_bias
      in_turn, at_once = both(@blocks) { |pairs| Bench.change(log_ratios(pairs)) }
      bias = estimate { |blocks| both(blocks) { |pairs| mean(log_ratios(pairs)) * 100 }.reverse.reduce(:-) }
      text = "change: #{in_turn} in turn, #{at_once} at once, a bias of #{interval(bias)} points"
      Bench.target("#{text}; target includes 0", 0.between?(*bias.drop(1)))
    end

    # It has no target, since Railgauge never runs two rounds of one workload at once.
    def report_correlation
      in_turn, at_once = [0, 1].map { |way| estimate { |blocks| correlation(blocks.transpose.fetch(way)) } }
      [in_turn, at_once].each { |figures| figures.map! { |figure| figure.clamp(-1.0, 1.0) } }
      tell("correlation within a pair: #{interval(in_turn)} in turn, #{interval(at_once)} at once")
    end

    def report_figure(metric)
      times = quotient { |pairs| mean(readings(pairs, metric)) }
      tell("the baseline's #{metric} at once is #{interval(times)} times that in turn")
    end

    def tell(text) = puts("       #{text}")

    def interval(figures) = format("%.2f [%.2f, %.2f]", *figures)

    def both(blocks, &figure) = blocks.transpose.map(&figure)

    def quotient(&figure)
      logs = estimate { |blocks| Math.log(both(blocks, &figure).reverse.reduce(:/)) }
      logs.map { |value| Math.exp(value) }
    end

    # With its interval, by the jackknife over whole blocks.
    def estimate
      whole = yield @blocks
      count = @blocks.size
      pseudo_values = Array.new(count) { |index| count * whole - (count - 1) * yield(@blocks.rotate(index).drop(1)) }
      middle = mean(pseudo_values)
      [whole, *Stats::Estimate.of(pseudo_values).interval(LEVEL).map { |bound| bound - middle + whole }]
    end

    def mean(values) = Stats::Descriptive.mean(values)

    def readings(pairs, metric, variant = "plain")
      pairs.flat_map(&:rounds).map { |round| round.reading(variant, metric) }
    end

    def log_ratios(pairs, metric = "time")
      readings(pairs, metric, "slower").zip(readings(pairs, metric)).map { |slower, plain| Math.log(slower / plain) }
    end

    # The two rounds of a pair are alike, so they share one mean and one variance.
    def correlation(pairs)
      values = log_ratios(pairs)
      middle = mean(values)
      offsets = values.map { |value| value - middle }
      2 * offsets.each_slice(2).sum { |one, other| one * other } / offsets.sum { |offset| offset**2 }
    end
  end

  WORK = "Array.new(4000) { |number| number.to_s * 3 }.sort.size"
  # Each step waits for a byte from anywhere in the table. A neighbour could push the larger one out of the cache.
  TABLE_WALK = <<~RUBY
    table = Random.new(1).bytes(Integer(ENV.fetch("TABLE_KB")) * 1024)
    at = 1
    run_benchmark(10) do
      10_000.times { at = (at * 1_103_515_245 + 12_345 + table.getbyte((at >> 4) % table.size)) & 0x7fffffff }
    end
  RUBY
  PLANTED_CALL = <<~RUBY
    Module.new do
      def call(env)
        started = Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID)
        response = super
        now = Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID)
        deadline = now + (now - started) * Float(ENV.fetch("PLANTED"))
        nil while Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID) < deadline
        response
      end
    end
  RUBY

  def self.pair(variable, values, **settings)
    %w[plain slower].zip(values).map { |name, value| PLAIN.with(name:, env: {variable => value}, **settings) }
  end

  def self.planted(**settings) = pair("PLANTED", %w[0 0.05], **settings)

  def self.script(root, code, **sizes)
    File.write(File.join(root, "bench.rb"), code)
    Workload.script("script", File.join(root, "bench.rb"), root:, bundled: false).with(**sizes)
  end

  PROGRAMS = {
    "script" => lambda do |root|
      workload = script(root, "run_benchmark(10) { #{WORK} }", actions: 250, warmup: 20)
      [workload, planted(requires: [File.expand_path("support/plant.rb", __dir__)])]
    end,
    "cache" => ->(root) { [script(root, TABLE_WALK, actions: 300, warmup: 40), pair("TABLE_KB", %w[256 8192])] },
    "rack" => lambda do |root|
      app = "->(_env) { [200, {}, [#{WORK}.to_s]] }"
      File.write(File.join(root, "config.ru"), "run(#{app}.extend(#{PLANTED_CALL}))")
      [Workload.new(name: "rack", root:, paths: ["/"], actions: 250, warmup: 30), planted]
    end,
    "forum" => lambda do |_root|
      [FORUM.with(actions: 120, warmup: 40), planted(after_boot: "Rails.application.extend(#{PLANTED_CALL})")]
    end
  }.freeze

  blocks = ARGV.first&.match?(/\A\d+\z/) ? Integer(ARGV.shift) : 12
  System::MachineLock.hold(waiting: method(:warn)) do
    (ARGV.empty? ? PROGRAMS.keys : ARGV).each do |name|
      Dir.mktmpdir { |root| SideBySide.new(*PROGRAMS.fetch(name).call(File.realpath(root)), blocks:).report(name) }
    end
  end
end
