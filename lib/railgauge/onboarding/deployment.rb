# frozen_string_literal: true

module Railgauge
  module Onboarding
    # The baseline that `init` writes: the app with the settings that deploy it, and with its own choice of JIT.
    class Deployment
      YJIT_FLAG = /--(enable[-=])?yjit(\s|\z)/ #: Regexp

      attr_reader :variant #: Variant
      # The one that is deployed, whether or not this machine has it.
      attr_reader :malloc #: String?
      # Why each setting that this machine cannot have was left out.
      attr_reader :omissions #: Array[String]

      # @rbs @workload: Workload

      # The variant has only a name, and perhaps a Ruby.
      #: (Outline, Variant) -> void
      def initialize(outline, variant)
        @workload = outline.workload
        @variant = variant
        @omissions = []
        variables = DeployedVariables.of(outline)
        adopt_malloc(variables.delete("LD_PRELOAD").to_s)
        adopt_jit(variables.delete("RUBY_YJIT_ENABLE").to_s, variables.delete("RUBYOPT").to_s)
        variables.each { |name, value| adopt_variable(name, value) }
      end

      private

      #: (String) -> void
      def adopt_malloc(preloads)
        malloc = @malloc = Rubies::Malloc::KNOWN.keys.find { |name| preloads.include?(name) }
        adopt(malloc, variant.with(malloc:)) if malloc
      end

      #: (String, String) -> void
      def adopt_jit(switch, flags)
        adopt("YJIT", variant.with(jit: "yjit")) if switch.match?(Rubies::Launch::YES) || flags.match?(YJIT_FLAG)
      end

      #: (String, String) -> void
      def adopt_variable(name, value)
        if value.match?(/\$|<%/)
          omissions << "The deployment's #{name} is left out: it is worked out only there"
        else
          adopt(name, variant.with(env: variant.env.merge({name => value})))
        end
      end

      #: (String, Variant) -> void
      def adopt(setting, changed)
        Checks::Schedule.try(@workload, changed)
        @variant = changed
      rescue InputError => error
        omissions << "The deployment's #{setting} is left out: #{error.message}"
      end
    end
  end
end
