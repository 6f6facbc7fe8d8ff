# frozen_string_literal: true

module Railgauge
  module ProfileRuns
    # Runs a profiled trial, and makes values of the probe's answers.
    module ReceivedOutputs
      # By slot, what each of its processes recorded. Nil if a recorder cannot be had.
      #: (ProfiledPair, Array[String], round: Integer, ?count: Integer) -> Array[Array[Profiles::RecorderOutput]]?
      def self.record(pair, recorders, round:, count: pair.count)
        answers_by_slot = pair.record(recorders, round:, count:)
        answers_by_slot&.map { |answers| answers.map { |answer| Profiles::RecorderOutput.from_probe(answer) } }
      end
    end
  end
end
