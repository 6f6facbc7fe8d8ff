# frozen_string_literal: true

module Railgauge
  module Rubies
    # A variant turned into flags and variables for its Ruby, with what those promise.
    class Launch
      SWITCHES = %w[auto_compact disabled].freeze #: Array[String]
      JIT_FLAG = /\A--(?:enable[-=])?([yzmr]jit)\z/ #: Regexp
      NO_JIT_FLAG = /\A--disable[-=]y?jit\z/ #: Regexp

      attr_reader :variant #: Variant
      attr_reader :ruby #: Interpreter
      # The variables that the experiment asks for, on top of the inherited ones.
      attr_reader :env #: Hash[String, String]
      # What a relative path among the flags starts from.
      attr_reader :folder #: String

      #: (Variant, Interpreter, folder: String, ?env: Hash[String, String]) -> void
      def initialize(variant, ruby, folder:, env: {})
        @folder = folder
        @variant = variant
        @ruby = ruby
        gc = variant.gc.except(*SWITCHES).to_h { |name, value| [GcVariables.variable(name), value.to_s] }
        @env = env.merge(variant.env, gc)
        library = Malloc.library_for(variant)
        @env["LD_PRELOAD"] = [library, @env["LD_PRELOAD"]].compact.join(":") if library
      end

      #: () -> Array[String]
      def flags
        jit = variant.jit
        return variant.ruby_flags if jit.nil? || jit == "off"

        # Before YJIT there was one JIT, and one flag for it.
        [(jit == "mjit" && ruby.older_than?("3.1")) ? "--jit" : "--#{jit}", *variant.ruby_flags]
      end

      # The JIT that was asked for, by its key or else by a flag or variable. Nil leaves it to the app.
      #: () -> String?
      def jit
        words = variant.ruby_flags + env["RUBYOPT"].to_s.split
        variant.jit || words.filter_map { |word| word[JIT_FLAG, 1] }.last || ("off" if words.any?(NO_JIT_FLAG)) ||
          env["RUBY_YJIT_ENABLE"]&.then { |value| value.match?(/\A(1|true|yes)\z/i) ? "yjit" : "off" }
      end

      # Whether its JIT compiles beside the program, for many seconds.
      #: () -> bool
      def slow_jit? = !ruby.cruby? || jit == "mjit" || flags.include?("--jit") && ruby.older_than?("3.1")

      #: () -> Array[String]
      def preloads = env["LD_PRELOAD"].to_s.split(/[ :]+/).reject(&:empty?)

      # The GC settings that a process must report.
      #: () -> Hash[String, untyped]
      def gc
        variables = env.select { |name, _| name.start_with?(GcVariables::PREFIX) }
        variables.transform_keys { |name| GcVariables.short_name(name) }.merge(variant.gc.slice(*SWITCHES))
      end

      # The probe's part of the variant.
      #: () -> Hash[String, untyped]
      def probe_settings
        {"jit" => variant.jit, "slow_jit" => slow_jit?, "after_boot" => variant.after_boot, "requires" => variant.requires}.merge(variant.gc.slice(*SWITCHES))
      end
    end
  end
end
