# frozen_string_literal: true

module Railgauge
  module Traffic
    # The `self` of a `Railgauge.scenario` block and of the blocks inside it.
    # Its instance variables have long names, because the scenario's own live beside them.
    class ScenarioBuilder
      # @rbs @declared_actions: Hash[String, Action]
      # @rbs @declared_headers: Hash[String, String?]
      # @rbs @declared_sign_in: Action?

      # The namespace holds the methods that the scenario's file defines.
      #: (Module?) { () [self: ScenarioBuilder] -> void } -> Scenario
      def self.build(namespace, &definition)
        builder = new
        builder.extend(namespace) if namespace
        builder.instance_exec(&definition)
        builder.to_scenario(Mistake.source_of(definition))
      end

      #: () -> void
      def initialize
        @declared_actions = {}
        @declared_headers = {}
        @declared_sign_in = nil
      end

      #: () ?{ (User) -> void } -> void
      def sign_in(&block)
        raise InputError.new("sign_in needs a block", hint: "write `sign_in do |user| ... end`") unless block
        raise InputError.new("sign_in is defined twice", hint: "one block can branch on `user.number`") if @declared_sign_in

        @declared_sign_in = Action.new(name: "sign_in", weight: 1, block:, location: Mistake.source_of(block))
      end

      #: (untyped, ?weight: untyped) ?{ (User) -> void } -> void
      def action(name, weight: 1, &block)
        if name.to_s.empty? || ![String, Symbol].include?(name.class)
          raise InputError.new("an action needs a name", hint: "write `action :home do |user| ... end`")
        end
        raise InputError.new("action #{name} needs a block", hint: "add `do |user| ... end`") unless block
        raise InputError.new("action #{name} is defined twice", hint: "rename one") if @declared_actions.key?(name.to_s)
        unless weight.is_a?(Integer) && weight.positive?
          raise InputError.new("the weight of action #{name} must be a whole number from 1, not #{weight.inspect}",
            hint: "weights are relative: 3 and 1 give three quarters and one quarter")
        end

        @declared_actions[name.to_s] = Action.new(name: name.to_s, weight:, block:, location: Mistake.source_of(block))
      end

      #: (untyped) -> void
      def headers(fields)
        @declared_headers.update(RequestHeaders.check(fields))
      end

      # Kernel#rand would hand each variant different work.
      #: (*untyped) -> bot
      def rand(*_limits)
        raise InputError.new("`rand` would give each variant different requests", hint: "use `user.rand` or `user.pick`")
      end

      # Kernel#sleep would stop every user.
      #: (*untyped) -> bot
      def sleep(*_seconds)
        raise InputError.new("`sleep` would hold up all users", hint: "use `user.think`")
      end

      #: (Location?) -> Scenario
      def to_scenario(location)
        raise InputError.new("the scenario has no action", at: location, hint: ScenarioFile::OUTLINE) if @declared_actions.empty?

        Scenario.new(actions: @declared_actions.freeze, sign_in: @declared_sign_in, headers: @declared_headers.freeze,
          file: location&.file)
      end

      #: () -> String
      def inspect = "the scenario"
    end
  end
end
