# frozen_string_literal: true

module Railgauge
  module Search
    # A baseline with the malloc, JIT and GC settings that the app's Dockerfile and the like deploy, or those would be
    # sold as a gain. What the experiment says of a kind of setting outranks all that they say of it.
    class DeployedBaseline
      # By kind of setting.
      VARIABLES = {
        "malloc" => /\A(LD_PRELOAD\z|MALLOC_)/, "jit" => /\A(RUBY_YJIT_ENABLE|RUBYOPT)\z/, "gc" => /\ARUBY_GC_/
      }.freeze #: Hash[String, Regexp]

      attr_reader :variant #: Variant
      # The deployed malloc, if this machine lacks it. No other can then be compared with it.
      attr_reader :missing_malloc #: String?

      # @rbs @workload: Workload
      # @rbs @given: Variant

      #: (Workload, Variant) -> void
      def initialize(workload, given)
        @workload = workload
        @variant = @given = given
        return unless workload.kind_traits.serves_http && File.file?(File.join(workload.root, "config.ru"))

        deployment = Onboarding::Deployment.new(Onboarding::Outline.new(workload.root), given.with(env: {}))
        adopt(deployment.variant)
        @missing_malloc = deployment.malloc if open?("malloc") && variant.malloc.nil?
      end

      # The names of the settings that were added.
      #: () -> Array[String]
      def additions
        keys = [(variant.malloc unless @given.malloc), (variant.jit&.upcase unless @given.jit)]
        keys.compact + (variant.env.keys - @given.env.keys)
      end

      private

      #: (Variant) -> void
      def adopt(deployed)
        open_variables = Regexp.union(VARIABLES.select { |kind, _| open?(kind) }.values)
        @variant = @given.with(
          malloc: open?("malloc") ? deployed.malloc : @given.malloc,
          jit: open?("jit") ? deployed.jit : @given.jit,
          env: @given.env.merge(deployed.env.select { |name, _| name.match?(open_variables) })
        )
      end

      # Whether the experiment says nothing of that kind.
      #: (String) -> bool
      def open?(kind)
        by_key = {"malloc" => @given.malloc, "jit" => @given.jit || @given.ruby_flags.grep(/jit/).first}
        return false if by_key[kind] || (kind == "gc" && @given.gc.any?)

        @workload.env.merge(@given.env).keys.none?(VARIABLES.fetch(kind))
      end
    end
  end
end
