# frozen_string_literal: true

require "minitest/mock"
require "test_helper"

module Railgauge
  class DispatcherTest < Test
    # Stands in for hosts that take all rounds at once. Each poll delivers the next batch of a script.
    class Hosts
      attr_reader :events

      # The block gives the ratio of a workload's round.
      def initialize(batches, &ratio)
        @batches = batches
        @ratio = ratio
        @events = []
      end

      def stride = 1000

      def open(inbox) = @inbox = inbox

      def start(order) = @tasks = order.tasks

      def poll
        pilots = @tasks.select { |_, number| number.zero? }.each { |name, _| worker.add_pilot(Runs.pilot(name, [])) }
        return false if pilots.any?

        (@batches.shift || raise("waited for more")).each { |name, number| worker.add_round(round(name, number)) }
        true
      end

      def withdraw(workloads) = events << workloads

      def finish = events << :finish

      private

      def worker = Store::RunFolder.new("#{@inbox.path}/worker")

      def round(workload, number)
        times = {"plain" => 1.0, "yjit" => @ratio.call(workload, number) + number * 0.0001}
        trials = times.map { |variant, time| Trial.new(variant:, readings: {"time" => time}) }
        Round.new(workload:, number:, trials:)
      end
    end

    def test_it_ends_once_the_first_rounds_have_settled_it_and_drops_those_that_come_later
      hosts = Hosts.new([%w[a].product([1, 2]), %w[a].product([3, 4])]) { |_, number| (number == 4) ? 3.0 : 0.8 }
      assert_equal [["better"], 3], outcome(dispatch(hosts))
      assert_equal [:finish], hosts.events
    end

    def test_rounds_that_come_early_settle_nothing
      slow = {1 => 1.4, 2 => 1.3}
      batches = [%w[a].product([3, 4, 5]), %w[a].product([1, 2, 6]), []]
      hosts = Hosts.new(batches) { |_, number| slow.fetch(number, 0.8) }
      hosts.define_singleton_method(:poll) { super() && @batches.any? }
      assert_equal [["inconclusive"], 6], outcome(dispatch(hosts, max_rounds: 6))
    end

    def test_a_settled_workload_is_taken_back_while_the_others_go_on
      hosts = Hosts.new([%w[a].product([1, 2, 3]), %w[a].product([4]), %w[b].product([1, 2, 3])]) { 0.8 }
      assert_equal [%w[better better], 6], outcome(dispatch(hosts, workloads: %w[a b]))
      assert_equal [%w[a], :finish], hosts.events
    end

    private

    def dispatch(hosts, workloads: %w[a], **settings)
      script = write("app/bench.rb", "run_benchmark {}")
      workloads = workloads.map { |name| Workload.script(name, script, root: "#{scratch}/app", bundled: false) }
      experiment = Runs.plan(**settings).experiment.with(workloads:)
      progress = Running::Notes.new(proc {})
      dispatcher = Executors::Dispatcher.new(experiment, hosts, out: "#{scratch}/run", progress:)
      dispatcher.stub(:sleep, nil) { dispatcher.call }
    end

    def outcome(run)
      findings = Analysis::Findings.of(run)
      assert findings.complete
      [findings.verdicts.map(&:verdict), run.rounds.size]
    end
  end
end
