# frozen_string_literal: true

module Railgauge
  # A queue before some servers, on a made-up clock. The block gives the seconds of one action.
  class SimulatedQueue
    def initialize(servers:, random:, &seconds)
      @servers = servers
      @random = random
      @seconds = seconds
    end

    def action_seconds = @action_seconds ||= Array.new(20_000) { @seconds.call(@random) }.sum / 20_000

    def throughput = @servers / action_seconds

    # Plays a spell as the client does, with a user for every action.
    def play(spell)
      free_at = Array.new(@servers, 0.0)
      under_way = []
      loop do
        due = spell.next_due
        done, under_way = under_way.partition { |ends_at, _| ends_at <= due }
        end_actions(spell, done)
        break unless spell.begin_action(at: due, queued: false)

        under_way << [serve(free_at, due), due]
      end
      end_actions(spell, under_way)
      spell
    end

    # Those of one unbroken load.
    def durations(rate, count)
      free_at = Array.new(@servers, 0.0)
      due = 0.0
      Array.new(count) do
        due -= Math.log(1 - @random.rand) / rate
        serve(free_at, due) - due
      end
    end

    # At which a load of half a million actions holds the limit on its p99.
    def highest_rate(limit_seconds)
      too_high = (1..1000).bsearch do |thousandths|
        durations(throughput * thousandths / 1000, 500_000).count { |seconds| seconds > limit_seconds } > 5000
      end
      throughput * (too_high - 1) / 1000
    end

    # Plays all the spells that a ladder asks for.
    def climb(limit_seconds)
      limit = Measuring::App::Capacity::Limit.new(limit_seconds, alone: Array.new(100) { @seconds.call(@random) })
      long_run = Measuring::App::Capacity::LongRun.new(threads: @servers, limit_seconds:, random: @random)
      sizes = {throughput:, action_seconds:, glance_seconds: 5.0}
      ladder = Measuring::App::Capacity::Ladder.new(limit:, long_run:, **sizes)
      while (rung = ladder.next_rung)
        spell = play(Traffic::OpenLoop::Spell.new(ladder.terms_for(rung), @random))
        rung.add(spell)
      end
      ladder
    end

    private

    def end_actions(spell, actions)
      actions.sort.each { |at, begun_at| spell.end_action(begun_at:, at:, seconds: at - begun_at) }
    end

    def serve(free_at, due)
      first = free_at.index(free_at.min)
      free_at[first] = [free_at[first], due].max + @seconds.call(@random)
    end
  end
end
