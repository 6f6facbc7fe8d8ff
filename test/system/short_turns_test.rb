# frozen_string_literal: true

require "test_helper"

module Railgauge
  # A busy machine only makes actions slower, so times are held to their lower bounds alone.
  class ShortTurnsTest < Test
    include CommandCase

    ShortTurns = Measuring::App::ShortTurns
    SEED = Seed.new(number: 1)
    USERS = 3
    # Every request sleeps for 20 ms. Variant b also does what the note names.
    WAYS = <<~RUBY
      def now = Process.clock_gettime(Process::CLOCK_MONOTONIC)
      def spin(seconds, clock = Process::CLOCK_THREAD_CPUTIME_ID)
        deadline = Process.clock_gettime(clock) + seconds
        nil while Process.clock_gettime(clock) < deadline
      end
      LOCK = Mutex.new
      MAIL = SizedQueue.new(1)
      Thread.new { loop { MAIL.pop && sleep(0.08) } }
      WAYS = {
        "wait" => -> { LOCK.synchronize { sleep 0.02 } },
        "watch the clock" => -> { spin(0.02, Process::CLOCK_MONOTONIC) },
        "keep to a limit" => -> { sleep([$next.to_f - now, 0].max) && $next = now + 0.08 },
        "fill a queue" => -> { MAIL << true },
        "leave a thread" => -> { Thread.new { spin(0.005) } },
        "leave a child" => -> { Process.detach(spawn("sleep", "0.2")) }
      }
    RUBY

    def test_waits_count_in_full_and_what_goes_on_at_rest_is_found_out
      with_launcher do |launcher, attempt|
        launcher.serve(attempt) do |servers|
          @servers = servers
          @deck = launcher.deck(SEED)
          @turns = Measuring::Turns::TurnScheduler.new(servers, random: attempt.random)
          ["wait", "watch the clock"].each { |way| assert_read_in_full(way) }
          ["keep to a limit", "fill a queue"].each { |way| refute passes?(span_of(way)), way }
          ["leave a thread", "leave a child"].each { |way| assert_predicate span_of(way), :worked_at_rest?, way }
        end
      end
    end

    def test_a_round_whose_short_turns_fail_the_audit_is_timed_in_slices
      pilot = Pilot.new(workload: "app", schedule: "interleaved", actions: 12, warmup: 0, block: 6, turn_requests: 1)
      round = with_launcher do |launcher, attempt|
        File.write("#{notes}/way", "leave a thread")
        Measuring::Modes::TimedRound.new(launcher, attempt, pilot).call(1)
      end

      assert_equal [nil, nil], round.trials.map { |trial| trial.diagnostics["turn_requests"] }
      assert_equal [12] * 3, [round.action_names, *round.trials.map(&:durations)].map(&:size)
      assert_equal 2 * (12 + 12), order.size
    end

    private

    def assert_read_in_full(way)
      plain, slower = span_of(way).tallies

      assert_equal [%w[a b]] * 9, order.each_slice(2).map(&:sort)
      {plain => 0.02, slower => 0.04}.each do |tally, seconds|
        assert_operator tally.load.throughput, :<, 1 / seconds, way
        assert_operator tally.latencies.readings.fetch("time"), :>, USERS * seconds, way
      end
    end

    def span_of(way)
      File.write("#{notes}/way", way)
      File.write("#{notes}/order", "")
      ShortTurns::Span.new(@servers, @turns, requests: 1).tap { |span| span.play(@deck, 9) }
    end

    def passes?(span) = ShortTurns::Audit.new(@servers, @turns, deck: @deck, slice: 6).passes?(span)

    def order = File.read("#{notes}/order").chars

    def with_launcher
      File.write("#{notes}/way", "wait")
      root = app(<<~RUBY, before: WAYS)
        File.write("#{notes}/order", ENV["SIDE"], mode: "a")
        sleep 0.02
        WAYS.fetch(File.read("#{notes}/way")).call if ENV["SIDE"] == "b"
        #{OK}
      RUBY
      load = {mode: "throughput", users: USERS, server: ServerSettings.new(threads: 1)}
      workload = Workload.new(name: "app", root:, paths: ["/"], allow: [notes], **load)
      variants = %w[a b].map { |name| Variant.new(name:, env: {"SIDE" => name}) }
      experiment = Experiment.new(name: "turns", workloads: [workload], variants:)
      Measuring::App::Driver.open(workload, experiment, notify: proc {}) do |driver|
        driver.prepare
        yield driver.launcher, Measuring::Trials::Attempt.numbered(0, slots: driver.slots, seed: SEED)
      end
    end
  end
end
