# frozen_string_literal: true

module Railgauge
  module Traffic
    # The `self` of a `Railgauge.scenario` block and of the blocks inside it. The scenario's own methods and instance
    # variables live beside these, so they are few and have long names.
    class ScenarioBuilder
      # @rbs @declared_actions: Hash[String, Action]
      # @rbs @declared_headers: Hash[String, String?]
      # @rbs @declared_answers: Array[Outside::Answer]
      # @rbs @declared_sign_in: Action?
      # @rbs @declared_records: Hash[String, Records::Declaration]
      # @rbs @declared_account: Records::Declaration?

      # The namespace holds the methods that the scenario's file defines.
      #: (Module?) { () [self: ScenarioBuilder] -> void } -> Scenario
      def self.build(namespace, &definition)
        builder = new
        builder.extend(namespace) if namespace
        builder.instance_exec(&definition)
        builder.to_scenario(location_of(definition))
      end

      #: (Proc) -> Location?
      def self.location_of(block)
        file, line = block.source_location
        Location.new(file:, line:) if file
      end

      #: () -> void
      def initialize
        @declared_actions = {}
        @declared_headers = {}
        @declared_answers = []
        @declared_sign_in = nil
        @declared_records = {}
        @declared_account = nil
      end

      #: () ?{ (User) -> void } -> void
      def sign_in(&block)
        raise InputError.new("sign_in needs a block", hint: "write `sign_in do |user| ... end`") unless block
        if @declared_sign_in
          raise InputError.new("sign_in is defined twice", hint: "one block can branch on `user.number`")
        end

        @declared_sign_in = Action.new(name: "sign_in", weight: 1, block:, location: ScenarioBuilder.location_of(block))
      end

      #: (Request::argument, ?weight: Request::argument) ?{ (User) -> void } -> void
      def action(name, weight: 1, &block)
        name = check_declared_name(name)
        raise InputError.new("action #{name} needs a block", hint: "add `do |user| ... end`") unless block
        raise InputError.new("action #{name} is defined twice", hint: "rename one") if @declared_actions.key?(name)

        check_declared_weight(weight, name)
        @declared_actions[name] = Action.new(name:, weight:, block:, location: ScenarioBuilder.location_of(block))
      end

      #: (Request::argument) -> void
      def headers(fields)
        @declared_headers.update(RequestHeaders.check(fields))
      end

      # A list for `user.record`, as Ruby that runs once in the app.
      #: (?Request::argument, ?Request::argument) -> void
      def records(name = nil, code = nil)
        unless name.is_a?(String) || name.is_a?(Symbol)
          raise InputError.new("`records` needs a name", hint: Records::Declaration::EXAMPLE)
        end

        subject = "`records :#{name}`"
        raise InputError.new("#{subject} is declared twice", hint: "rename one") if @declared_records.key?(name.to_s)

        @declared_records[name.to_s] = Records::Declaration.read(subject, code, caller_locations(1, 1)&.first)
      end

      # Ruby that finds the row of the user with this `number`, which that of `records` knows as `account`.
      #: (?Request::argument) -> void
      def account(code = nil)
        raise InputError.new("`account` is declared twice", hint: "one can branch on `number`") if @declared_account

        @declared_account = Records::Declaration.read("`account`", code, caller_locations(1, 1)&.first)
      end

      # Answers the app's calls to another service.
      #: (?Request::argument, ?Request::argument, **Request::argument) ?{ () -> void } -> void
      def outside(verb = nil, url = nil, **options, &block)
        raise InputError.new("`outside` takes no block", hint: "give the answer as `json:` or `body:`") if block

        @declared_answers << WrittenAnswer.read(verb, url, options)
      end

      # Kernel#rand would hand each variant different work.
      #: (*Request::argument) -> bot
      def rand(*_limits)
        raise InputError.new(
          "`rand` would give each variant different requests",
          hint: "use `user.rand` or `user.pick`"
        )
      end

      # Kernel#sleep would stop every user.
      #: (*Numeric) -> bot
      def sleep(*_seconds)
        raise InputError.new("`sleep` would hold up all users", hint: "use `user.think`")
      end

      #: (Location?) -> Scenario
      def to_scenario(location)
        if @declared_actions.empty?
          raise InputError.new("the scenario has no action", at: location, hint: ScenarioFile::OUTLINE)
        end

        Scenario.new(
          actions: @declared_actions.freeze,
          sign_in: @declared_sign_in,
          headers: @declared_headers.freeze,
          outside: @declared_answers.freeze,
          records: @declared_records.freeze,
          account: @declared_account,
          file: location&.file
        )
      end

      #: () -> String
      def inspect = "the scenario"

      private

      #: (Request::argument) -> String
      def check_declared_name(name)
        text = name.to_s if name.is_a?(String) || name.is_a?(Symbol)
        return text if text && !text.empty?

        raise InputError.new("an action needs a name", hint: "write `action :home do |user| ... end`")
      end

      #: (Request::argument, String) -> void
      def check_declared_weight(weight, action_name)
        return if weight.is_a?(Integer) && weight.positive?

        raise InputError.new(
          "the weight of action #{action_name} must be a whole number from 1, not #{weight.inspect}",
          hint: "weights are relative: 3 and 1 give three quarters and one quarter"
        )
      end
    end
  end
end
