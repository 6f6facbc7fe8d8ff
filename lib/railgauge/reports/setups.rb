# frozen_string_literal: true

module Railgauge
  module Reports
    # What each variant's own processes said that they ran with: the proof of its setting.
    class Setups
      # A longer name would leave no room for what follows it.
      WIDEST_NAME = 24 #: Integer

      # @rbs @findings: Analysis::Findings

      #: (Analysis::Findings) -> void
      def initialize(findings)
        @findings = findings
      end

      # Workloads that ran alike share their lines.
      #: () -> Array[String]
      def lines
        groups = @findings.workloads.group_by { |workload| variant_lines(workload.pilot&.setups || {}) }
        groups.flat_map do |lines, workloads|
          names = workloads.map { |workload| Text.safe(workload.name) }.join(", ")
          lines.empty? ? [] : Text.wrap("Settings, as the processes reported them#{" on #{names}" unless groups.one?}:") + lines
        end
      end

      private

      #: (Hash[String, Hash[String, untyped]]) -> Array[String]
      def variant_lines(setups)
        names = @findings.run.experiment.variants.map(&:name).select { |name| setups.key?(name) }
        width = names.map { |name| Text.safe(name).size }.max.to_i
        names.flat_map do |name|
          text = describe(setups.fetch(name))
          next Text.wrap("#{Text.safe(name)}: #{text}", first: "  ", rest: "    ") if width > WIDEST_NAME

          Text.wrap(text, first: "  #{Text.safe(name).ljust(width)}  ", rest: " " * (width + 4))
        end
      end

      #: (Hash[String, untyped]) -> String
      def describe(setup)
        parts = [setup["revision"]&.then { |commit| "commit #{commit[0, 10]}" }, ruby(setup), jit(setup["jit"]), malloc(setup["malloc"]), gc(setup["gc"]), rails(setup), server(setup["server"])]
        parts.compact.map { |part| Text.safe(part) }.join(" · ")
      end

      # The description starts with the engine and its version, which for JRuby is not `ruby_version`.
      #: (Hash[String, untyped]) -> String?
      def ruby(setup)
        name = Text.safe(setup["ruby"].to_s)[/\A\S+ \S+/] || setup["ruby_version"]&.then { |version| "ruby #{version}" }
        name&.sub(/\Aruby/, "Ruby")&.sub(/\Ajruby/, "JRuby")&.sub(/p\d+\z/, "")
      end

      #: (String?) -> String?
      def jit(name) = (name == "off") ? "JIT off" : name&.upcase&.sub(/\A(JVM|GRAAL)\z/, '\1 JIT')

      #: (String?) -> String?
      def malloc(name) = (name == "system") ? "system malloc" : name

      #: (Hash[String, untyped]?) -> String?
      def gc(settings)
        "GC #{settings.map { |key, value| "#{key}=#{value}" }.join(" ")}" if settings && !settings.empty?
      end

      #: (Hash[String, untyped]) -> String?
      def rails(setup)
        words = [setup.dig("gems", "railties"), setup["rails_env"]].compact
        "Rails #{words.join(" ")}" unless words.empty?
      end

      #: (Hash[String, untyped]?) -> String?
      def server(server)
        return if server.nil? || server.empty?

        workers = server["workers"].to_i
        threads = server["threads"].to_i
        [
          [server["name"]&.capitalize, server["version"]].compact.join(" "),
          (Numbers.count(workers, "worker") if workers.positive?), (Numbers.count(threads, "thread") if threads.positive?)
        ].compact.join(", ")
      end
    end
  end
end
