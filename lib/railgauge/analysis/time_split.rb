# frozen_string_literal: true

module Railgauge
  module Analysis
    # Where the mean time of an action goes under one variant, in seconds. The parts add up to it.
    class TimeSplit < Value
      # The reading of all the time that an action's requests were in the app.
      IN_APP = "in_app" #: String
      # The readings of the parts of that, which never overlap.
      READINGS = {
        gc: "in_gc", database: "in_database", views: "in_views", outside: "in_outside"
      }.freeze #: Hash[Symbol, String]
      # What stands for them in a run that was stored without. These may overlap.
      ROUGH_READINGS = {database: "db_time", views: "view_time"}.freeze #: Hash[Symbol, String]

      defaults gc: nil, database: nil, views: nil, outside: nil, queue: nil

      attr_reader :variant #: String
      attr_reader :time #: Float
      # All that no other part has.
      attr_reader :ruby #: Float
      # Each of these is nil where it could not be read.
      attr_reader :gc #: Float?
      attr_reader :database #: Float?
      attr_reader :views #: Float?
      attr_reader :outside #: Float?
      # Under concurrent load, the time outside the app.
      attr_reader :queue #: Float?

      # One for each variant that has a reading of some part.
      #: (Run, String, String) -> Array[TimeSplit]
      def self.all(run, workload, action)
        rounds = run.home_rounds_of(workload)
        concurrent = run.experiment.workload(workload)&.concurrent? || false
        run.experiment.variants.filter_map do |variant|
          readings = rounds.filter_map { |round| round.trial(variant.name)&.actions&.[](action) }
          of(variant.name, means_of(readings), concurrent:)
        end
      end

      # Of the trials that were split, if any were, so that the parts and the whole come from the same ones.
      #: (Array[Hash[String, Float]]) -> Hash[String, Float]
      def self.means_of(readings)
        split = readings.select { |one| one.key?(IN_APP) }
        chosen = split.any? ? split : readings
        names = chosen.flat_map(&:keys).uniq
        names.to_h { |name| [name, Stats::Descriptive.mean(chosen.filter_map { |one| one[name] })] }
      end

      # The app's clock may have more than the client's: under load, `time` is an estimate for a full queue.
      #: (String, Hash[String, Float], concurrent: bool) -> TimeSplit?
      def self.of(variant, means, concurrent:)
        time = means["time"]
        in_app = means[IN_APP]
        parts = (in_app ? READINGS : ROUGH_READINGS).transform_values { |name| means[name]&.clamp(0.0..) }.compact
        return if time.nil? || parts.empty?

        spent = parts.values.sum(0.0).clamp((in_app || 0.0)..) #: Float
        beyond_app = (time > spent) ? time - spent : 0.0
        parts.transform_values! { |seconds| seconds * time / spent } if spent > time
        parts[:queue] = beyond_app if concurrent && in_app
        new(variant:, time:, ruby: (time - parts.values.sum(0.0)).clamp(0.0..), **parts)
      end

      private_class_method :means_of, :of
    end
  end
end
