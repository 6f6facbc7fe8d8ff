# frozen_string_literal: true

require "csv"
require "test_helper"

module Railgauge
  # Every table, chart and line agrees with the overall verdict.
  class OverallReportTest < Test
    include InProcess

    FASTER = {"time" => 0.8, "p50" => 0.7}.freeze
    DOUBT = Caveat.new(code: "drift", message: "Run it longer.", undermines: true, clause: "its gain fades")

    def test_no_format_says_better_of_a_gain_that_is_overruled
      {"mixed" => mixed, "different" => different(faster), "inconclusive" => doubted(faster)}.each do |verdict, run|
        findings = Analysis::Findings.of(run)
        terminal = Reports::Terminal.new(findings).to_s
        markdown = Reports::Markdown.new(findings, charts: "result")
        page = Reports::Html.new(findings).to_s[%r{<main>.*?</main>}m]
        [terminal, markdown.to_s, markdown.charts.values.first, page].each { |text| refute_match(/better/, text) }
        assert_match(/^  time per action .* #{verdict}$/, terminal)
        assert_match(/^    p50 .* lower$/, terminal)
        assert_includes page, %(<td class="words #{verdict}">#{verdict}</td>)
        assert_equal [verdict], CSV.parse(Reports::Csv.new(findings).to_s, headers: true)["overall"].uniq
      end
    end

    def test_guards_are_marked_and_a_broken_one_is_charted_with_the_answer
      findings = Analysis::Findings.of(mixed)
      guards = Reports::Terminal.new(findings).to_s[/^  guards:\n(.*)^  exploratory:/m, 1]
      assert_match(/\A +time of checkout .* worse\n +CPU time .* held\n +p99 .* held\n\z/, guards)
      assert_match(/time of checkout \(guard\).*worse.*<details>/m, Reports::Markdown.new(findings).to_s)
      assert_equal [["time per action", "mixed"], ["time of checkout (guard)", "worse"]], forest_rows(findings)

      roles = CSV.parse(Reports::Csv.new(findings).to_s, headers: true).values_at("metric", "role").to_h
      assert_equal %w[primary guard exploratory], roles.values_at("time", "p99", "p50")
    end

    def test_the_chart_marks_the_best_of_those_that_did_the_same_work
      run = Runs.noisy({"plain" => {}, "yjit" => {"time" => 0.3}, "good" => FASTER, "top" => {"time" => 0.6}})
      rows = forest_rows(Analysis::Findings.of(different(run)))
      assert_equal [%w[yjit different], %w[good better], ["the best · top", "better"]], rows
    end

    def test_an_overview_and_its_mean_follow_the_overall_verdicts
      run = doubted(different(faster(workloads: %w[forum b c d e])), workload: "b")
      terminal = Reports::Terminal.new(Analysis::Findings.of(run)).to_s
      words = terminal.scan(/^  (\w.*?)  .*\]  (\w+)/).to_h
      assert_equal %w[different inconclusive better different], words.values_at("forum", "b", "c", "geometric mean")
      assert_includes terminal.split.join(" "), "better on 3, different on 1, inconclusive on 1."
      assert_includes terminal, "On b, that is in doubt, because its gain fades."
    end

    def test_seeds_agree_only_if_their_overall_verdicts_do
      run = different(faster(workloads: %w[forum other]))
      mixes = run.experiment.workloads.map.with_index(1) { |one, mix_seed| one.with(mix_of: "shop", mix_seed:) }
      findings = Analysis::Findings.of(run.with(plan: run.plan.with(experiment: run.experiment.with(workloads: mixes))))
      assert_match(/the seed: different with 1, better with 2/, Reports::Prose::SeedsSentence.all(findings).fetch(0))
    end

    def test_history_has_overall_verdicts_in_the_order_of_time_whatever_the_zone
      runs = {"late" => begun(faster, "2024-01-01T13:05:00Z"), "early" => begun(mixed, "2024-01-01T14:00:00+02:00")}
      history = Reports::History.new(runs.transform_values { |run| Analysis::Findings.of(run) })
      assert_match(/12:00 +early .* mixed\n2024-01-01 13:05 +late .* better\n\z/, history.terminal)
      assert_equal %w[mixed better], JSON.parse(history.json).fetch("comparisons").map { |row| row.fetch("overall") }
      assert_includes history.html, "The latest is late, of 2024-01-01 13:05 UTC. yjit is faster"
    end

    def test_history_names_a_run_whose_start_is_damaged
      store(begun(faster, "yesterday"))
      assert_match(/run has a round whose start is no time/, call("history", "run", status: 2).err)
    end

    private

    def faster(**settings) = Runs.noisy({"plain" => {}, "yjit" => FASTER}, **settings)

    def mixed
      run = faster
      rounds = run.rounds.map do |round|
        trials = round.trials.map do |trial|
          time = trial.readings.fetch("time")
          rare_time = (trial.variant == "yjit") ? time * 3 : time
          trial.with(actions: {"list" => {"time" => time}, "checkout" => {"time" => rare_time}})
        end
        round.with(trials:, action_names: %w[list list checkout])
      end
      run.with(rounds:)
    end

    def different(run)
      difference = Difference.new(workload: "forum", variant: "yjit", action: "list", kind: "body", sample: "- 2\n+ 1")
      with_pilot(run, "forum", work_checked: true, differences: [difference])
    end

    def doubted(run, workload: "forum") = with_pilot(run, workload, caveats: [DOUBT.with(workload:)])

    def with_pilot(run, workload, **fields)
      run.with(pilots: run.pilots.map { |pilot| (pilot.workload == workload) ? pilot.with(**fields) : pilot })
    end

    def begun(run, started_at) = run.with(rounds: run.rounds.map { |round| round.with(started_at:) })

    def forest_rows(findings)
      Reports::Charts::Forests.new(findings).primary.fetch(0).rows.map { |row| [row.label, row.verdict] }
    end
  end
end
