# frozen_string_literal: true

module Railgauge
  module Traffic
    # What simulated users do: how they sign in, and the weighted actions that they choose from.
    class Scenario < Value
      DEFAULTS = {sign_in: nil, headers: {}, file: nil}.freeze #: Hash[Symbol, untyped]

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
        return ScenarioFile.new(file, named_at: workload.location("scenario")).read if file

        from_paths(workload.paths, workload.location("paths"))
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
    end
  end
end
