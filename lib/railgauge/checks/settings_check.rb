# frozen_string_literal: true

module Railgauge
  module Checks
    # Holds what a process says of itself against what its variant asked for.
    class SettingsCheck
      # @rbs @launch: Rubies::Launch
      # @rbs @proof: Hash[String, untyped]

      #: (Rubies::Launch, Hash[String, untyped]) -> void
      def initialize(launch, proof)
        @launch = launch
        @proof = proof
      end

      # The first setting that did not take effect: its key, and what is wrong.
      #: () -> [String, String]?
      def mismatch = ruby || jit || preloads || malloc || gc || rails_env

      # The proof as it is stored.
      #: () -> Hash[String, untyped]
      def summary
        gc = @proof.fetch("gc").reject { |name, value| value == false && !@launch.gc.key?(name) }
        @proof.slice("pid", "ruby", "ruby_version", "jit", "rails_env", "server")
          .merge("malloc" => malloc_name, "gc" => gc.transform_values { |value| number(value) }).compact
      end

      private

      #: () -> [String, String]?
      def ruby
        executable = @proof["executable"]
        same = @proof["ruby_version"] == @launch.ruby.version && @proof["engine"] == @launch.ruby.engine &&
          (executable.nil? || !File.basename(executable).start_with?("ruby") || File.identical?(executable, @launch.ruby.executable))
        ["ruby", "asks for #{@launch.ruby.label}, but runs on #{@proof["ruby"]}"] unless same
      end

      #: () -> [String, String]?
      def jit
        wanted = @launch.jit
        found = @proof.fetch("jit")
        return if wanted.nil? || wanted == found

        ["jit", "asks for #{jit_label(wanted)}, but #{@launch.ruby.label} runs with #{jit_label(found)}"]
      end

      #: (String) -> String
      def jit_label(name) = (name == "off") ? "no JIT" : "#{name.upcase} (jit: #{name})"

      #: () -> [String, String]?
      def preloads
        # Where a process cannot list its libraries, Preflight asks the dynamic linker about a malloc.
        return if !@proof.key?("libraries") && @launch.preloads == [Rubies::Malloc.library_for(@launch.variant)]

        missing = @launch.preloads.find { |wanted| libraries.none? { |path| same_library?(wanted, path) } }
        return unless missing

        key = @launch.variant.malloc ? "malloc" : "env.LD_PRELOAD"
        [key, "asks for #{key.delete_prefix("env.")} #{missing}, but #{@proof.key?("libraries") ? "that library did not load" : "without /proc nothing can prove that it loads"}"]
      end

      #: (String, String) -> bool
      def same_library?(wanted, path) = wanted.include?("/") ? File.identical?(wanted, path) : File.basename(path).start_with?(wanted)

      #: () -> [String, String]?
      def malloc
        wanted = @launch.variant.malloc
        return if !Variant::MALLOCS.include?(wanted.to_s) || [nil, wanted].include?(malloc_name)

        ["malloc", "asks for the #{wanted} malloc, but #{@launch.ruby.label} runs with #{malloc_name}"]
      end

      #: () -> [String, String]?
      def gc
        name, wanted = @launch.gc.find { |setting, value| @proof.fetch("gc")[setting] != value }
        ["gc.#{name}", "asks for gc #{name}: #{wanted}, but the process has #{@proof.fetch("gc").fetch(name, "no such setting")}"] if name
      end

      #: () -> [String, String]?
      def rails_env
        wanted = @launch.env["RAILS_ENV"]
        found = @proof["rails_env"]
        ["env.RAILS_ENV", "asks for Rails' #{wanted} environment, but the app runs in #{found}"] if found && wanted && found != wanted
      end

      #: () -> Array[String]
      def libraries = @proof.fetch("libraries", [])

      #: () -> String?
      def malloc_name
        return unless @proof.key?("libraries")

        name = Rubies::Malloc.name_among(libraries, @launch.ruby)
        own = @launch.variant.malloc.to_s
        (name == "system" && own.include?("/")) ? File.basename(own) : name
      end

      #: (untyped) -> untyped
      def number(value) = value.is_a?(String) ? (Integer(value, 10, exception: false) || Float(value, exception: false) || value) : value
    end
  end
end
