# frozen_string_literal: true

require "json"

module Railgauge
  module Profiles
    # A profile's whole stacks, for other flame graph tools: folded text for each cost, and one file for speedscope.
    class StackFiles
      UNITS = {"s" => ["nanoseconds", 1e9], "B" => ["bytes", 1.0], "count" => ["none", 1.0]}.freeze #: Hash[String, [String, Float]]

      # @rbs @profile: Profile
      # @rbs @frames: Hash[String, [Integer, Routine]]
      # @rbs @stacks: Hash[Array[Integer], Hash[Symbol, Float]]

      #: (Profile) -> void
      def initialize(profile)
        @profile = profile
        @frames = {}
        @stacks = {}
        profile.tree.walk do |node, above, _|
          next if node.spent.empty?

          path = [*above, node].then { |all| all.one? ? all : all.drop(1) }.map { |each| (@frames[each.routine.name] ||= [@frames.size, each.routine]).first }
          Node.add(@stacks[path] ||= {}, node.own)
        end
      end

      # Texts by file name.
      #: () -> Hash[String, String]
      def to_h
        names = @frames.keys.map { |name| Reports::Text.safe(name).tr(";", ":") }
        folded = costs.to_h { |cost| ["#{cost.to_s.delete_suffix("_s")}.folded", weights(cost).map { |path, weight| "#{names.values_at(*path).join(";")} #{weight}\n" }.join] }
        folded.merge("speedscope.json" => JSON.generate(speedscope))
      end

      private

      #: () -> Array[Symbol]
      def costs = @profile.costs & [*Ledger::COSTS, :retained_bytes]

      # Whole numbers, over all the profiled actions.
      #: (Symbol) -> Hash[Array[Integer], Integer]
      def weights(cost) = @stacks.transform_values { |spent| (spent.fetch(cost, 0.0) * UNITS.fetch(Units.of(cost)).last * @profile.count).round }.select { |_, weight| weight.positive? }

      #: () -> Hash[untyped, untyped]
      def speedscope
        frames = @frames.values.map { |_, routine| {name: Reports::Text.safe(routine.name), file: @profile.absolute(routine.file), line: routine.line}.compact }
        profiles = costs.map do |cost|
          found = weights(cost)
          {type: "sampled", name: Units::LABELS.fetch(cost), unit: UNITS.fetch(Units.of(cost)).first, startValue: 0, endValue: found.values.sum, samples: found.keys, weights: found.values}
        end
        {"$schema" => "https://www.speedscope.app/file-format-schema.json", "name" => @profile.workload.name, "shared" => {frames:}, "profiles" => profiles}
      end
    end
  end
end
