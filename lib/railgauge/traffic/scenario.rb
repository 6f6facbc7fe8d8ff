# frozen_string_literal: true

module Railgauge
  module Traffic
    # What simulated users do: how they sign in, and the weighted actions that they choose from.
    class Scenario < Value
      defaults sign_in: nil, headers: {}, file: nil, outside: [], records: {}, account: nil, lists: {}

      # The least number of steps in the deck of a remixed scenario.
      REMIXED_DECK = 40 #: Integer

      # By name, in the order written.
      attr_reader :actions #: Hash[String, Action]
      attr_reader :sign_in #: Action?
      # For every request; nil removes a default header.
      attr_reader :headers #: Hash[String, String?]
      # The Ruby file whose lines errors point at.
      attr_reader :file #: String?
      # What the app gets from other services.
      attr_reader :outside #: Array[Outside::Answer]
      # By name, the Ruby that gives each list of records.
      attr_reader :records #: Hash[String, Records::Declaration]
      # The Ruby that finds a user's own row, for that of `records` to use.
      attr_reader :account #: Records::Declaration?
      # By name, what `records` gave, once it has run in the app.
      attr_reader :lists #: Hash[String, Records::List]

      # The scenario as the workload plays it.
      #: (Workload) -> Scenario
      def self.for(workload)
        action = workload.action
        mix_seed = workload.mix_seed

        scenario = written_for(workload)
        scenario = scenario.only(ScenarioSecrets.action_names(workload).fetch(action, action)) if action
        scenario = scenario.remixed(Seed.new(number: mix_seed).random("mix")) if mix_seed
        scenario.labelled
      end

      # What `Railgauge.scenario` does.
      #: () ?{ () [self: ScenarioBuilder] -> void } -> Scenario
      def self.define(&definition)
        raise InputError.new("Railgauge.scenario needs a block", hint: ScenarioFile::OUTLINE) unless definition

        loading_file = ScenarioFile.current
        scenario = ScenarioBuilder.build(loading_file&.namespace, &definition)
        loading_file&.add(scenario)
        scenario
      end

      #: (Workload) -> Scenario
      def self.written_for(workload)
        file = workload.scenario
        return from_paths(workload) unless file

        ScenarioFile.new(file, named_at: workload.location("scenario")).read
      end

      #: (Workload) -> Scenario
      def self.from_paths(workload)
        location = workload.location("paths")
        check_paths(workload.paths)
        names = ScenarioSecrets.action_names(workload)
        new(actions: names.to_h { |path, name| [name, action_to_get(path, name, location)] })
      rescue InputError => error
        raise InputError.new(error.message, at: location, hint: error.hint)
      end

      #: (Array[String]) -> void
      def self.check_paths(paths)
        raise InputError.new("there is nothing to request", hint: "give `paths:` or `scenario:`") if paths.empty?

        repeated = paths.find { |path| paths.count(path) > 1 }
        return unless repeated

        raise InputError.new("the path #{repeated} is listed twice", hint: "a scenario can give it more weight")
      end

      #: (String, String, Location?) -> Action
      def self.action_to_get(path, name, location)
        target = Target.parse(path, host: RequestHeaders::HOST)
        block = ->(user) { user.get(target) } #: ^(User) -> void
        Action.new(name:, weight: 1, location:, block:)
      end
      private_class_method :written_for, :from_paths, :check_paths, :action_to_get

      #: (String) -> Scenario
      def only(name)
        return with(actions: actions.slice(name)) if actions.key?(name)

        raise InputError.new("there is no action named #{name}", hint: Config::Wording.choices(name, actions.keys))
      end

      # With each action's place in the scenario as its label.
      #: () -> Scenario
      def labelled
        names = actions.keys
        with(actions: actions.transform_values { |action| action.with(label: names.index(action.name).to_s) })
      end

      # Every action once, and the rest of the deck drawn by weight.
      #: (Random) -> Scenario
      def remixed(random)
        deck_size = [REMIXED_DECK, 2 * actions.size].max
        drawn_names = Array.new(deck_size - actions.size) { draw_by_weight(random)&.name }
        with(actions: actions.transform_values { |action| action.with(weight: 1 + drawn_names.count(action.name)) })
      end

      # With the headers that the app needs, under the scenario's own.
      #: (Hash[String, String]) -> Scenario
      def over(needed) = with(headers: needed.merge(headers))

      #: (String) -> Records::List
      def list(name)
        lists.fetch(name) do
          hint = Spelling.suggestion(name, records.keys) || Records::Declaration::EXAMPLE
          raise InputError.new("the scenario declares no `records :#{name}`", hint:)
        end
      end

      private

      # Each action has the largest of these keys with a chance in proportion to its weight.
      #: (Random) -> Action?
      def draw_by_weight(random)
        actions.values.max_by { |action| random.rand**(1.0 / action.weight) }
      end
    end
  end
end
