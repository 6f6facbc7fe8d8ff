# frozen_string_literal: true

require "json"

module Railgauge
  module Profiles
    # Reads the explanation that a run's folder holds, for a report that is made later.
    class SavedExplanation
      # @rbs @file: String
      # @rbs @experiment: Experiment

      #: (String, Experiment) -> void
      def initialize(folder, experiment)
        @file = File.join(folder, Files::EXPLANATION)
        @experiment = experiment
      end

      # Nil if there is none, or the file is damaged: the verdict stands without it.
      #: () -> Reports::Comments::Blame?
      def blame
        saved = JSON.parse(File.read(@file, encoding: "UTF-8"))
        workload, baseline, variant = saved.fetch_values("workload", "baseline", "variant")
        root = @experiment.workload(workload)&.root.to_s
        culprits = saved.fetch("methods").filter_map { |method| culprit(method, root) }
        Reports::Comments::Blame.new(workload:, baseline:, variant:, culprits:)
      rescue SystemCallError, JSON::ParserError, EncodingError, KeyError, TypeError, ArgumentError, NoMethodError
        nil
      end

      private

      # Nil for one that has only gained. A method of the program counts with all that it calls elsewhere.
      #: (untyped, String) -> Reports::Comments::Blame::Culprit?
      def culprit(method, root)
        own = method.key?("app")
        costs = method.fetch(own ? "app" : "self").to_h { |cost, amount| [cost.to_sym, Float(amount)] }
        return unless costs.slice(:wall_s, :bytes, :objects).values.any?(&:positive?)

        name = method.fetch("name").to_str
        place = place_of(method["file"].to_s.delete_prefix("#{root}/"), method["line"], name) if own
        Reports::Comments::Blame::Culprit.new(name:, place:, cost: Units.summary(costs.except(:gc_s), signed: true))
      end

      # A template's name is its path already.
      #: (String, Integer?, String) -> String?
      def place_of(path, line, name)
        [path, line].compact.join(":") unless path.empty? || name.include?(path)
      end
    end
  end
end
