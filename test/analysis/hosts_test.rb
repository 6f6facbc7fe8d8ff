# frozen_string_literal: true

require "test_helper"

module Railgauge
  class HostsTest < Test
    def test_a_slow_host_changes_no_figure
      alike, slow = [1, 10].map { |factor| Analysis::Findings.of(on_hosts(speed: factor)) }
      alike.comparisons.zip(slow.comparisons) do |one, other|
        %i[ratio low high baseline_value difference].each do |field|
          assert_in_epsilon one.public_send(field), other.public_send(field), 1e-9, one.metric
        end
      end
      assert_equal alike.descriptions, slow.descriptions
      assert_empty slow.caveats
    end

    def test_rounds_are_grouped_by_host_in_the_order_of_their_names
      run = on_hosts
      groups = Analysis::Findings.of(run.with(rounds: run.rounds.reverse)).rounds_by_host
      assert_equal [["one"] * 5, ["two"] * 5], groups.map { |rounds| rounds.map(&:host_name) }
      assert_empty Analysis::Findings.of(Runs.noisy).rounds_by_host
    end

    def test_hosts_that_disagree_get_a_caveat
      caveat = Analysis::Findings.of(on_hosts(extra: 1.25)).caveats.first
      assert_equal "hosts_disagree", caveat.code
      assert_match(/-\d\d\.\d% on one, [-+]0\.\d% on two/, caveat.message)
    end

    def test_hosts_undermine_a_verdict_only_from_different_sides_of_the_margin
      undermining = [1.25, 1.1].map { |extra| Analysis::HostCaveats.new(on_hosts(extra:)).all.first.undermines }
      assert_equal [true, false], undermining
    end

    def test_like_hosts_seldom_get_one_however_noisy
      alarms = (1..300).count { |seed| Analysis::HostCaveats.new(on_hosts(seed:, noise: 0.1)).all.any? }
      assert_operator alarms, :<=, 8
    end

    # From R: summary(aov(weight ~ group, PlantGrowth)).
    def test_the_analysis_of_variance_agrees_with_r
      groups = [
        [4.17, 5.58, 5.18, 6.11, 4.50, 4.61, 5.17, 4.53, 5.33, 5.14],
        [4.81, 4.17, 4.41, 3.59, 5.87, 3.83, 6.03, 4.89, 4.32, 4.69],
        [6.31, 5.12, 5.54, 5.50, 5.37, 5.29, 4.92, 6.15, 5.80, 5.26]
      ]
      assert_in_delta 0.01590996, Stats::Anova.p_value(groups), 1e-8
      assert_nil Stats::Anova.p_value([[1.0], [2.0]])
    end

    private

    # The even rounds are those of a second host.
    # There all takes `speed` times as long, and the variant `extra` times more.
    def on_hosts(speed: 1, extra: 1, **settings)
      run = Runs.noisy(rounds: 10, **settings)
      rounds = run.rounds.map do |round|
        next round.with(host: {"name" => "one"}) if round.number.odd?

        plain, yjit = round.trials
        round.with(host: {"name" => "two"}, trials: [slowed(plain, speed), slowed(yjit, speed * extra)])
      end
      run.with(rounds:)
    end

    def slowed(trial, factor) = trial.with(readings: trial.readings.transform_values { |value| value * factor })
  end
end
