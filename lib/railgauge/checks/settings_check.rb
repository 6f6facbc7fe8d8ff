# frozen_string_literal: true

module Railgauge
  module Checks
    # Holds what a process says of itself against what its variant asked for.
    class SettingsCheck
      # @rbs @launch: Rubies::Launch
      # @rbs @proof: ProbeClient::Proof

      #: (Rubies::Launch, ProbeClient::Proof) -> void
      def initialize(launch, proof)
        @launch = launch
        @proof = proof
      end

      # The first setting that did not take effect.
      #: () -> Mismatch?
      def mismatch = other_ruby || other_jit || missing_preload || other_malloc || other_gc || other_rails_env

      # The proof as it is stored.
      #: () -> Setup
      def setup
        Setup.new(
          pid: @proof.pid, ruby: @proof.ruby, ruby_version: @proof.ruby_version, jit: @proof.jit,
          rails_env: @proof.rails_env, server: @proof.server, malloc: malloc_name, gc: gc_settings,
          database_latency: @proof.database_latency
        )
      end

      private

      #: () -> String
      def ruby_label = @launch.ruby.label

      #: () -> Mismatch?
      def other_ruby
        ruby = @launch.ruby
        return if @proof.ruby_version == ruby.version && @proof.engine == ruby.engine && same_executable?

        Mismatch.new(key: "ruby", problem: "asks for #{ruby_label}, but runs on #{@proof.ruby}")
      end

      # JRuby's executable is Java's, which tells nothing.
      #: () -> bool
      def same_executable?
        executable = @proof.executable
        return true unless executable && File.basename(executable).start_with?("ruby")

        File.identical?(executable, @launch.ruby.executable)
      end

      #: () -> Mismatch?
      def other_jit
        wanted = @launch.jit
        return if wanted.nil? || wanted == @proof.jit

        problem = "asks for #{jit_label(wanted)}, but #{ruby_label} runs with #{jit_label(@proof.jit)}"
        Mismatch.new(key: "jit", problem:)
      end

      #: (String) -> String
      def jit_label(name) = (name == "off") ? "no JIT" : "#{name.upcase} (jit: #{name})"

      #: () -> Mismatch?
      def missing_preload
        # Where a process cannot list its libraries, the preflight asks the dynamic linker about a malloc.
        return if @proof.libraries.nil? && @launch.preloads == [Rubies::Malloc.library_for(@launch.variant)]

        missing = @launch.preloads.find { |library| !loaded?(library) }
        return unless missing

        key = @launch.variant.malloc ? "malloc" : "env.#{System::Platform.current.preload_variable}"
        cause = @proof.libraries ? "that library did not load" : "without /proc nothing can prove that it loads"
        Mismatch.new(key:, problem: "asks for #{key.delete_prefix("env.")} #{missing}, but #{cause}")
      end

      # A library is named by its path, or by the start of its file name.
      #: (String) -> bool
      def loaded?(library)
        paths = @proof.libraries.to_a
        return paths.any? { |path| File.identical?(library, path) } if library.include?("/")

        paths.any? { |path| File.basename(path).start_with?(library) }
      end

      #: () -> Mismatch?
      def other_malloc
        wanted = @launch.variant.malloc.to_s
        found = malloc_name
        return if !Variant::MALLOCS.include?(wanted) || found.nil? || found == wanted

        Mismatch.new(key: "malloc", problem: "asks for the #{wanted} malloc, but #{ruby_label} runs with #{found}")
      end

      #: () -> Mismatch?
      def other_gc
        name = @launch.gc.keys.find { |setting| @proof.gc[setting] != @launch.gc[setting] }
        return unless name

        found = @proof.gc.fetch(name, "no such setting")
        problem = "asks for gc #{name}: #{@launch.gc[name]}, but the process has #{found}"
        Mismatch.new(key: "gc.#{name}", problem:)
      end

      #: () -> Mismatch?
      def other_rails_env
        wanted = @launch.env["RAILS_ENV"]
        found = @proof.rails_env
        return if wanted.nil? || found.nil? || found == wanted

        problem = "asks for Rails' #{wanted} environment, but the app runs in #{found}"
        Mismatch.new(key: "env.RAILS_ENV", problem:)
      end

      # Nil where the process cannot list its libraries.
      #: () -> String?
      def malloc_name
        libraries = @proof.libraries
        return unless libraries

        name = Rubies::Malloc.name_among(libraries, @launch.ruby)
        asked = @launch.variant.malloc.to_s
        unknown_library = name == "system" && asked.include?("/")
        unknown_library ? File.basename(asked) : name
      end

      # A switch that is off is worth storing only if the variant named it.
      #: () -> Hash[String, gc_setting]
      def gc_settings
        telling = @proof.gc.reject { |name, value| value == false && !@launch.gc.key?(name) }
        telling.transform_values { |value| as_number(value) }
      end

      #: (gc_setting) -> gc_setting
      def as_number(value)
        return value unless value.is_a?(String)

        Integer(value, 10, exception: false) || Float(value, exception: false) || value
      end
    end
  end
end
