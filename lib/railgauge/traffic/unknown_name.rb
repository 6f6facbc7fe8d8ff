# frozen_string_literal: true

module Railgauge
  module Traffic
    # Words a scenario's NameError without inspecting the scenario's data, and guesses what was meant.
    class UnknownName
      BUILDER_METHODS = %w[action sign_in headers outside records account].freeze #: Array[String]

      # @rbs @error: NameError[Object]
      # @rbs @name: String
      # @rbs @receiver: Object?

      #: (NameError[Object], Object?) -> void
      def initialize(error, receiver)
        @error = error
        @name = error.name.to_s
        @receiver = receiver
      end

      #: () -> String
      def message
        return "unknown constant `#{@name}`" if constant?
        return "unknown method or variable `#{@name}`" unless @error.is_a?(NoMethodError)

        "unknown method `#{@name}` for #{receiver_name}"
      end

      #: () -> String?
      def hint
        return "put it inside `Railgauge.scenario do ... end`" if misplaced?

        Spelling.suggestion(@name, constant? ? known_constants : known_methods)
      end

      private

      #: () -> bool
      def constant? = !@error.is_a?(NoMethodError) && @name.match?(/\A[[:upper:]]/)

      #: () -> bool
      def misplaced? = top_level? && BUILDER_METHODS.include?(@name)

      #: () -> bool
      def top_level? = @receiver.is_a?(ScenarioNamespace) || @receiver.instance_of?(Object)

      #: () -> String
      def receiver_name
        return "Object" if top_level?

        case @receiver
        when nil, Module, ScenarioBuilder, User, Response then @receiver.inspect
        else @receiver.class.to_s
        end
      end

      # Ruby's own corrections fail on a constant that is missing from an anonymous module, as a scenario's are.
      #: () -> Array[String | Symbol]
      def known_constants
        receiver = @receiver
        receiver.is_a?(Module) ? Object.constants + receiver.constants : Object.constants
      end

      # Ruby's own corrections add the local variables.
      #: () -> Array[String | Symbol]
      def known_methods
        error = @error
        own_methods = @receiver.public_methods(false)
        error.is_a?(DidYouMean::Correctable) ? own_methods + error.corrections : own_methods
      end
    end
  end
end
