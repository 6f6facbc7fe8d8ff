# frozen_string_literal: true

require_relative "traffic_case"

module Railgauge
  class CrowdTest < TrafficCase
    def test_all_users_are_under_way_at_once
      arrived = Queue.new
      serve do
        arrived << true
        sleep(0.005) until arrived.size >= 3
        reply
      end
      slice = crowd('user.get "/"').play_together(steps(9), rate: nil)
      assert_equal [9, [1, 2, 3]], [slice.durations.count(&:positive?), slice.finishes.keys.sort]
      assert_equal 9, received.size
    end

    def test_a_late_action_is_timed_from_when_it_was_due
      serve { sleep(0.05) && reply }
      slice = crowd('user.get "/"', users: 1).play_together(steps(5, users: 1), rate: 1000.0)
      assert_operator slice.durations.last, :>=, 5 * 0.05 - 0.004
    end

    def test_think_time_passes_under_load_and_is_not_timed
      client = crowd('user.get "/"; user.think(0.2); user.get "/"')
      slice = client.play_together(steps(3), rate: nil)
      assert_operator slice.seconds - slice.durations.max, :>=, 0.2
      assert_equal 6, client.request_durations.size
    end

    def test_one_wrong_response_ends_the_slice
      serve(reply, reply("", status: 500), reply)
      assert_match(/action try, user \d.*got 500/, assert_raises(Traffic::WrongResponse) { crowd('user.get "/"').play_together(steps(30), rate: nil) }.message)
    end

    def test_a_hang_times_out
      serve { sleep }
      assert_predicate assert_raises(Traffic::NoResponse) { crowd('user.get "/"', timeout_seconds: 0.1).play_together(steps(3), rate: nil) }, :timeout?
    end

    # Simulated servers whose true rate is known: one that queues, and one that only waits.
    def test_ramping_up_and_draining_do_not_bias_the_rate
      random = Random.new(1)
      {1 => 100.0, 4 => 400.0, 12 => 1200.0}.each do |threads, rate|
        actions, seconds = Array.new(300) { simulated(threads, random).steady }.transpose.map(&:sum)
        assert_in_epsilon rate, actions / seconds, 0.02
      end
    end

    def test_short_slices_give_the_rate_where_users_queue_for_the_threads
      random = Random.new(2)
      {1 => 100, 3 => 300}.each do |threads, rate|
        actions, seconds = Array.new(500) { simulated(threads, random, each: 2).steady(threads:) }.transpose.map(&:sum)
        assert_in_epsilon rate, actions / seconds, 0.02
      end
    end

    private

    def simulated(threads, random, users: 12, each: 5)
      slice = Traffic::Slice.new(users * each)
      free = Array.new(threads, 0.0)
      waiting = Array.new(users) { |user| [0.0, user, each] }
      (users * each).times do |index|
        sent, user, left = waiting.delete(waiting.min)
        done = [free.sort!.shift, sent].max + random.rand(0.005..0.015)
        free << done
        waiting << [done, user, left - 1] if left > 1
        (@replies ||= []) << [index, user, sent, done, done - sent]
      end
      @replies.sort_by { |record| record[3] }.each { |record| slice.record(*record) }
      @replies = nil
      slice
    end

    def steps(count, users: 3) = Array.new(count) { |index| step(user: index % users + 1, seed: index) }

    def crowd(code, users: 3, timeout_seconds: 10)
      (@clients ||= []) << Traffic::Client.new(scenario_of(code), port: (@server || serve).port, users:, seed: SEED, timeout_seconds:, concurrent: true)
      @clients.last
    end
  end
end
