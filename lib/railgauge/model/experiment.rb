# frozen_string_literal: true

module Railgauge
  # The validated question: which workloads to run under which variants. The first variant is the baseline.
  class Experiment < Value
    DEFAULTS = {seed: 1, max_rounds: 30, exact_rounds: false, margin: 0.02, primary: ["time"]}.freeze #: Hash[Symbol, untyped]

    attr_reader :name #: String
    attr_reader :seed #: Integer
    attr_reader :max_rounds #: Integer
    # True turns early stopping off.
    attr_reader :exact_rounds #: bool
    # The largest change that does not matter, as a fraction.
    attr_reader :margin #: Float
    # Names of the metrics that decide when to stop, where a workload has none of its own.
    attr_reader :primary #: Array[String]
    attr_reader :workloads #: Array[Workload]
    attr_reader :variants #: Array[Variant]

    #: () -> Variant
    def baseline = variants.fetch(0)

    #: () -> Array[Variant]
    def candidates = variants.drop(1)

    #: (String) -> Array[String]
    def primary_of(workload) = workloads.find { |each| each.name == workload }&.primary || primary

    #: () -> Integer
    def primary_comparison_count = workloads.sum { |workload| primary_of(workload.name).size } * candidates.size
  end
end
