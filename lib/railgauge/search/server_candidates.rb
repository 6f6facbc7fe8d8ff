# frozen_string_literal: true

module Railgauge
  module Search
    # The workers and threads that `tune` tries: the best that the search of `capacity` finds, and its leanest.
    class ServerCandidates
      BEST = 2 #: Integer
      MOST = BEST + 1 #: Integer

      # @rbs @experiment: Experiment
      # @rbs @question: Capacity::Question

      # The experiment has the best settings so far as its variant. The limit is the p99 of the baseline's trial under
      # load.
      #: (Experiment, Trial, budget_seconds: Float, most_bytes: Float) -> void
      def initialize(experiment, baseline_trial, budget_seconds:, most_bytes:)
        @experiment = experiment
        p99_seconds = baseline_trial.readings.fetch("p99").clamp(Config::LoadReader::P99_SECONDS)
        @question = Capacity::Question.new(p99_seconds:, budget_seconds:, most_bytes:)
      end

      # By name, without the setting that the variant has already. It yields if the budget cut the search short.
      #: (step_runner: StepRunner, notify: notify) { () -> void } -> Hash[String, Variant]
      def call(step_runner:, notify:)
        finder = Capacity::Finder.new(@experiment, @question, step_runner:, notify:)
        ranked = finder.shortlist
        yield if finder.cut_short?
        others = [*ranked.first(BEST), ranked.min_by(&:size)].compact - [current]
        others.to_h { |setting| [setting.name, variant.with(server: variant.server.with(**setting.to_h))] }
      end

      private

      #: () -> Variant
      def variant = @experiment.baseline

      #: () -> Capacity::Setting
      def current
        server = variant.server.over(@experiment.workloads.fetch(0).server)
        Capacity::Setting.new(workers: server.worker_count, threads: server.threads || Mode::CAPACITY.threads)
      end
    end
  end
end
