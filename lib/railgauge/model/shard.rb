# frozen_string_literal: true

module Railgauge
  # One of several equal parts of a plan's rounds.
  class Shard < Value
    MOST = 1000 #: Integer

    # From 1.
    attr_reader :index #: Integer
    attr_reader :count #: Integer

    # The rounds are dealt out like cards, so that every workload meets as many hosts as it can.
    #: (Experiment, String) -> Array[Integer]
    def numbers(experiment, workload)
      earlier_workloads = experiment.workloads.map(&:name).index(workload).to_i
      dealt_before = earlier_workloads * experiment.max_rounds
      (1..experiment.max_rounds).select { |number| (dealt_before + number - 1) % count == index - 1 }
    end

    #: () -> String
    def to_s = "#{index}/#{count}"
  end
end
