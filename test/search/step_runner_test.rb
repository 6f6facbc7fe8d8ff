# frozen_string_literal: true

require "test_helper"

module Railgauge
  # Searches decide by an error's `variant`, so the real runner must give it as the simulated one does.
  class StepRunnerTest < Test
    def test_a_real_crash_drops_only_its_own_candidate
      candidates = {
        "YJIT" => Variant.new(name: "sound"),
        "YJIT in 32 MB" => Variant.new(name: "crashing", env: {"CRASH" => "1"})
      }
      step_runner = Search::StepRunner.new("#{scratch}/steps", notify: proc {})
      race = Search::CandidateRace.new(experiment, "jit", candidates, most_bytes: Float::INFINITY, step_runner:)
      race.call(budget: Search::TuneBudget.new(600.0, clock: step_runner), wary: false)

      sound, crashed = race.entrants
      assert_nil sound.problem
      assert_operator sound.rounds, :>=, Search::CandidateRace::ROUNDS
      assert_includes crashed.problem, "under variant YJIT in 32 MB"
    end

    private

    # A sleep takes next to no CPU time, so on a busy machine chance alone could break that guard.
    def experiment
      script = write("bench.rb", "abort 'no room' if ENV['CRASH']\nrun_benchmark { sleep 0.002 }")
      workload = Workload.script("bench", script, root: scratch, bundled: false).with(actions: 4, warmup: 1)
      Experiment.new(name: "race", workloads: [workload], variants: [Variant.new(name: "plain")], margin: 1000.0)
    end
  end
end
