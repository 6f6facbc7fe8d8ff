# frozen_string_literal: true

require_relative "traffic_case"

module Railgauge
  class CrowdTest < TrafficCase
    # `times` are those that the run is told, one for each pause.
    Pauses = Struct.new(:to_io, :gate, :times) do
      def pause = to_io.read(1) && times.shift

      def resume = gate << true
    end

    def test_all_users_are_under_way_at_once
      arrived = Queue.new
      serve do
        arrived << true
        sleep(0.005) until arrived.size >= 3
        reply
      end
      slice = crowd('user.get "/"').play_together(steps(9), rate: nil)

      assert_equal 9, slice.durations.count(&:positive?)
      assert_equal [1, 2, 3], slice.finishes.keys.sort
      assert_equal 9, received.size
    end

    def test_a_late_action_is_timed_from_when_it_was_due
      serve do
        sleep(0.05)
        reply
      end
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
      error = assert_raises(Traffic::WrongResponse) { crowd('user.get "/"').play_together(steps(30), rate: nil) }

      assert_match(/action try, user \d.*got 500/, error.message)
    end

    def test_a_user_may_hang_up_when_it_has_played_its_steps
      {false => 1, true => 2}.each do |hang_up, connections|
        serve
        client = crowd('user.get "/"', users: 1)
        client.hang_up = hang_up
        2.times { client.play_together(steps(3, users: 1), rate: nil) }

        assert_equal connections, received.map(&:connection).uniq.size
      end
    end

    def test_a_hang_times_out
      serve { sleep }
      client = crowd('user.get "/"', timeout_seconds: 0.1)
      error = assert_raises(Traffic::NoResponse) { client.play_together(steps(3), rate: nil) }

      assert_predicate error, :timeout?
    end

    def test_actions_are_timed_by_the_clock_that_pauses_set
      bell, ringer = IO.pipe
      gate = Queue.new
      serve do
        ringer.write("!")
        gate.pop
        reply
      end
      client = crowd('user.get "/"', users: 1, timeout_seconds: 60)
      pauses = Pauses.new(bell, gate, [20.0, 50.0, 90.0])
      slice = client.play_together(steps(3, users: 1), rate: nil, pauses:)

      [20, 30, 40].zip(slice.durations) { |told, seconds| assert_in_delta told, seconds, 4 }
      assert_in_delta 90, slice.seconds, 4
    end

    def test_a_server_that_waits_for_an_acknowledgement_gets_it_at_once
      skip "only Linux can be told to" unless Socket.const_defined?(:TCP_QUICKACK)
      @servers << MockServer.new(nagle: true) { reply.partition("ok").first(2) }
      client = crowd('user.get "/"', users: 1)

      later_seconds = Array.new(30) { client.play(step) }.last(10)
      assert_operator later_seconds.min, :<, 0.03
    end

    private

    def steps(count, users: 3) = Array.new(count) { |index| step(user: index % users + 1, seed: index) }

    def crowd(code, users: 3, **options) = client_for(scenario_of(code), users:, concurrent: true, **options)
  end
end
