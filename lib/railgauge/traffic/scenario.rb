# frozen_string_literal: true

module Railgauge
  module Traffic
    # What simulated users do: how they sign in, and the weighted actions that they choose from.
    class Scenario < Value
      defaults sign_in: nil, headers: {}, file: nil

      REMIXED_DECK = 40 #: Integer

      # By name, in the order written.
      attr_reader :actions #: Hash[String, Action]
      attr_reader :sign_in #: Action?
      # For every request; nil removes a default header.
      attr_reader :headers #: Hash[String, String?]
      # The Ruby file whose lines errors point at.
      attr_reader :file #: String?

      #: (Workload) -> Scenario
      def self.for(workload)
        file = workload.scenario
        scenario = file ? ScenarioFile.new(file, named_at: workload.location("scenario")).read : from_paths(workload.paths, workload.location("paths"))
        scenario = scenario.only(workload.action.to_s) if workload.action
        seed = workload.mix_seed
        (seed ? scenario.remixed(Seed.new(number: seed).random("mix")) : scenario).labelled
      end

      #: () ?{ () [self: ScenarioBuilder] -> void } -> Scenario
      def self.define(&definition)
        raise InputError.new("Railgauge.scenario needs a block", hint: ScenarioFile::OUTLINE) unless definition

        source = ScenarioFile.current
        scenario = ScenarioBuilder.build(source&.namespace, &definition)
        source&.add(scenario)
        scenario
      end

      #: (Array[String], Location?) -> Scenario
      def self.from_paths(paths, location)
        raise InputError.new("there is nothing to request", hint: "give `paths:` or `scenario:`") if paths.empty?

        repeated = paths.find { |path| paths.count(path) > 1 }
        raise InputError.new("the path #{repeated} is listed twice", hint: "a scenario can give it more weight") if repeated

        actions = paths.to_h do |path|
          target = Target.parse(path, host: RequestHeaders::HOST)
          [path, Action.new(name: path, weight: 1, location:, block: ->(user) { user.get(target) })]
        end
        new(actions:)
      rescue InputError => error
        raise InputError.new(error.message, at: location, hint: error.hint)
      end
      private_class_method :from_paths

      #: (String) -> Scenario
      def only(name)
        raise InputError.new("there is no action named #{name}", hint: Config::Wording.choices(name, actions.keys)) unless actions.key?(name)

        with(actions: actions.slice(name))
      end

      #: () -> Scenario
      def labelled = with(actions: actions.each_with_index.to_h { |(name, action), index| [name, action.with(label: index.to_s)] })

      # Every action once, and the rest of the deck drawn by weight.
      #: (Random) -> Scenario
      def remixed(random)
        draws = Array.new([REMIXED_DECK, 2 * actions.size].max - actions.size) do
          actions.values.max_by { |action| random.rand**(1.0 / action.weight) }&.name
        end
        with(actions: actions.transform_values { |action| action.with(weight: 1 + draws.count(action.name)) })
      end

      # Headers that the app needs, under the scenario's own.
      #: (Hash[String, String]) -> Scenario
      def over(needed) = with(headers: needed.merge(headers))
    end
  end
end
