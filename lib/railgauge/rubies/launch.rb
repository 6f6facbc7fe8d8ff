# frozen_string_literal: true

module Railgauge
  module Rubies
    # A variant turned into flags and variables for its Ruby, with what those promise.
    class Launch
      JIT_FLAG = /\A--(?:enable[-=])?([yzmr]jit)\z/ #: Regexp
      NO_JIT_FLAG = /\A--disable[-=]y?jit\z/ #: Regexp
      # The values of RUBY_YJIT_ENABLE that Ruby takes for a yes.
      YES = /\A(1|true|yes)\z/i #: Regexp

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
        @env = with_malloc(env.merge(variant.env, gc_variables))
      end

      # With other values for some of its variables.
      #: (Hash[String, String]) -> Launch
      def with_variables(values) = dup.tap { |launch| launch.env = env.merge(values) }

      #: (Array[String]) -> Launch
      def with_flags(more) = dup.tap { |launch| launch.variant = variant.with(ruby_flags: variant.ruby_flags + more) }

      #: () -> Array[String]
      def flags
        jit = variant.jit
        return variant.ruby_flags if jit.nil? || jit == "off"

        jit_flag = (jit == "mjit" && only_mjit?) ? "--jit" : "--#{jit}"
        [jit_flag, *variant.ruby_flags]
      end

      # The JIT that was asked for, by its key or else by a flag or variable. Nil leaves it to the app.
      #: () -> String?
      def jit = variant.jit || jit_by_flag || jit_by_variable

      # Whether its JIT compiles beside the program, for many seconds.
      #: () -> bool
      def slow_jit?
        return true unless ruby.cruby?

        jit == "mjit" || (flags.include?("--jit") && only_mjit?)
      end

      # The libraries that the linker is asked to load first.
      #: () -> Array[String]
      def preloads = env[preload_variable].to_s.split(/[ :]+/).reject(&:empty?)

      # The GC settings that a process must report.
      #: () -> Hash[String, gc_setting]
      def gc
        by_variable = GcVariables.among(env).transform_keys { |name| GcVariables.short_name(name) }
        by_variable.merge(gc_switches)
      end

      # The probe's part of the variant.
      #: () -> Hash[String, probe_setting]
      def probe_settings
        settings = {"jit" => variant.jit, "slow_jit" => slow_jit?, "after_boot" => variant.after_boot}
        settings.merge({"requires" => variant.requires}, gc_switches)
      end

      protected

      attr_writer :env #: Hash[String, String]
      attr_writer :variant #: Variant

      private

      #: () -> Hash[String, String]
      def gc_variables
        settings = variant.gc.except(*GcVariables::SWITCHES)
        settings.to_h { |name, value| [GcVariables.variable(name), value.to_s] }
      end

      #: () -> Hash[String, gc_setting]
      def gc_switches = variant.gc.slice(*GcVariables::SWITCHES)

      # The malloc goes before any other preload, since the first library that defines a name supplies it.
      #: (Hash[String, String]) -> Hash[String, String]
      def with_malloc(env)
        library = Malloc.library_for(variant)
        return env unless library

        libraries = [library, env[preload_variable]].compact
        env.merge(preload_variable => libraries.join(":"))
      end

      #: () -> String
      def preload_variable = System::Platform.current.preload_variable

      # Before YJIT there was one JIT, and `--jit` was its flag.
      #: () -> bool
      def only_mjit? = ruby.older_than?("3.1")

      #: () -> String?
      def jit_by_flag
        words = variant.ruby_flags + env["RUBYOPT"].to_s.split
        enabled = words.filter_map { |word| word[JIT_FLAG, 1] }
        return enabled.last if enabled.any?

        "off" if words.any?(NO_JIT_FLAG)
      end

      #: () -> String?
      def jit_by_variable
        value = env["RUBY_YJIT_ENABLE"]
        return unless value

        value.match?(YES) ? "yjit" : "off"
      end
    end
  end
end
