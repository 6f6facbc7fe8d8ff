# frozen_string_literal: true

module Railgauge
  module Importers
    # One run of one variant, as another tool recorded it.
    class Observation < Value
      defaults workload: nil, labels: {}, quantiles: [], user_seconds: [], setup: Setup.new, group: nil

      # What the tool calls the thing measured. Under `--by file` it is the workload, and otherwise the variant.
      attr_reader :name #: String
      # Nil where the tool has no such thing.
      attr_reader :workload #: String?
      # What else `--by` may name.
      attr_reader :labels #: Hash[String, String]
      attr_reader :readings #: Hash[String, Float]
      attr_reader :quantiles #: Array[Float]
      attr_reader :user_seconds #: Array[Float]
      # As much of it as the tool tells.
      attr_reader :setup #: Setup
      # Variants are compared only within their group.
      attr_reader :group #: String?

      #: () -> bool
      def named? = !name.empty?

      #: () -> Trial
      def to_trial = Trial.new(variant: name, readings:, quantiles:, user_seconds:)
    end
  end
end
