# frozen_string_literal: true

module Railgauge
  # The validated question: which workloads to run under which variants.
  class Experiment < Value
    # The name under which `margins` has the margin of the guard on each action's time.
    ACTION_TIME = "action_time" #: String

    defaults seed: 1, max_rounds: 30, exact_rounds: false, margin: 0.02, margins: {}, primary: ["time"]

    attr_reader :name #: String
    attr_reader :seed #: Integer
    attr_reader :max_rounds #: Integer
    # True turns early stopping off.
    attr_reader :exact_rounds #: bool
    # The largest change that does not matter, as a fraction.
    attr_reader :margin #: Float
    # By metric, in place of that.
    attr_reader :margins #: Hash[String, Float]
    # Names of the metrics that decide when to stop, where a workload has none of its own.
    attr_reader :primary #: Array[String]
    attr_reader :workloads #: Array[Workload]
    attr_reader :variants #: Array[Variant]

    # The baseline of all variants that name no other.
    #: () -> Variant
    def baseline = variants.fetch(0)

    # The name of the variant that the one of this name is compared with.
    #: (String) -> String
    def baseline_of(name)
      variant = variants.find { |candidate| candidate.name == name }
      variant&.baseline || baseline.name
    end

    # Those that are compared with a baseline.
    #: () -> Array[Variant]
    def candidates = variants.reject { |variant| baseline_of(variant.name) == variant.name }

    # Those that are in no comparison.
    #: () -> Array[Variant]
    def loners
      compared = candidates.flat_map { |candidate| [candidate.name, baseline_of(candidate.name)] }
      variants.reject { |variant| compared.include?(variant.name) }
    end

    #: (String) -> Float
    def margin_of(metric) = margins.fetch(metric, margin)

    #: (String) -> Workload?
    def workload(name) = workloads.find { |workload| workload.name == name }

    # The workload that repeats the one of this name under concurrent load.
    #: (String) -> Workload?
    def load_trial_of(name) = workloads.find { |workload| workload.load_of == name }

    # Those of a workload by name, the primary ones first.
    #: (String) -> Hash[String, Metric]
    def metrics_of(name)
      metrics = workload(name)&.metrics || Metric::TABLE
      metrics.slice(*primary_of(name)).merge(metrics)
    end

    # The names of a workload's primary metrics.
    #: (String) -> Array[String]
    def primary_of(name) = workload(name)&.primary || primary

    # The names of the metrics that a workload is asked about: the primary ones, and those with a margin of their own.
    #: (Workload) -> Array[String]
    def asked_of(workload) = (primary_of(workload.name) | margins.keys) & workload.readable

    #: () -> Integer
    def primary_comparison_count
      primary_metric_count = workloads.sum { |workload| primary_of(workload.name).size }
      primary_metric_count * candidates.size
    end
  end
end
