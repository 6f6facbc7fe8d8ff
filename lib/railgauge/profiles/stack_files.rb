# frozen_string_literal: true

require "json"

module Railgauge
  module Profiles
    # A profile's whole stacks, for other flame graph tools: folded text for each cost, and one file for speedscope.
    class StackFiles
      # @rbs!
      #   type speedscope_profile = {
      #     type: String, name: String, unit: String,
      #     startValue: Integer, endValue: Integer, samples: Array[Array[Integer]], weights: Array[Integer]
      #   }

      SPEEDSCOPE_SCHEMA = "https://www.speedscope.app/file-format-schema.json" #: String
      SPEEDSCOPE_UNITS = {"s" => "nanoseconds", "B" => "bytes", "count" => "none"}.freeze #: Hash[String, String]

      # @rbs @profile: Profile
      # @rbs @frames: Array[Routine]
      # @rbs @frame_numbers: Hash[String, Integer]
      # @rbs @stacks: Hash[Array[Integer], Costs::t]

      #: (Profile) -> void
      def initialize(profile)
        @profile = profile
        @frames = []
        @frame_numbers = {}
        @stacks = {}
        profile.tree.walk { |node, callers, _| add_stack(node, callers) unless node.spent.empty? }
      end

      # Texts by file name.
      #: () -> Hash[String, String]
      def to_h
        folded_files = @profile.ranked_costs.to_h { |cost| ["#{cost.to_s.delete_suffix("_s")}.folded", folded(cost)] }
        folded_files.merge("speedscope.json" => speedscope)
      end

      private

      # The root is left out of every stack but its own.
      #: (Node, Array[Node]) -> void
      def add_stack(node, callers)
        stack = [*callers.drop(1), node].map { |frame| number_of(frame.routine) }
        Costs.add_under(@stacks, stack, node.self_costs)
      end

      #: (Routine) -> Integer
      def number_of(routine)
        @frame_numbers.fetch(routine.name) do
          @frames << routine
          @frame_numbers[routine.name] = @frames.size - 1
        end
      end

      # By stack.
      #: (Symbol) -> Hash[Array[Integer], Integer]
      def weights_of(cost)
        weights = @stacks.transform_values { |costs| @profile.whole_number(costs, cost) }
        weights.select { |_, weight| weight.positive? }
      end

      #: (Symbol) -> String
      def folded(cost)
        names = @frames.map { |routine| Reports::Text.safe(routine.name).tr(";", ":") }
        weights_of(cost).map { |stack, weight| "#{names.values_at(*stack).join(";")} #{weight}\n" }.join
      end

      #: () -> String
      def speedscope
        document = {
          "$schema" => SPEEDSCOPE_SCHEMA,
          "name" => @profile.workload.name,
          "shared" => {frames: @frames.map { |routine| speedscope_frame(routine) }},
          "profiles" => @profile.ranked_costs.map { |cost| speedscope_profile(cost) }
        }
        JSON.generate(document)
      end

      #: (Routine) -> Hash[Symbol, String | Integer]
      def speedscope_frame(routine)
        {name: Reports::Text.safe(routine.name), file: @profile.absolute(routine.file), line: routine.line}.compact
      end

      #: (Symbol) -> speedscope_profile
      def speedscope_profile(cost)
        weights = weights_of(cost)
        {
          type: "sampled", name: Units.label(cost), unit: SPEEDSCOPE_UNITS.fetch(Units.of(cost)),
          startValue: 0, endValue: weights.values.sum, samples: weights.keys, weights: weights.values
        }
      end
    end
  end
end
