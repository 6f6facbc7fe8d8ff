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
        groups = @findings.workloads.group_by { |workload| variant_lines(of(workload)) }
        groups.flat_map do |lines, workloads|
          names = workloads.map { |workload| Text.safe(workload.name) }.join(", ")
          lines.empty? ? [] : Text.wrap("#{title}#{" on #{names}" unless groups.one?}:") + lines
        end
      end

      #: () -> String
      def title = @findings.run.plan.imported_from ? "Settings, as they were recorded" : "Settings, as the processes reported them"

      # Each text of each variant, with the workloads that it holds for unless those are all.
      #: () -> Array[[String, String, String]]
      def rows
        all = @findings.workloads.flat_map { |workload| of(workload).map { |variant, text| [variant, text, workload.name] } }
        all.group_by { |row| row.first(2) }.values.map { |same| [same.dig(0, 0), same.dig(0, 1), (same.size == @findings.workloads.size) ? "all" : same.map(&:last).join(", ")] }
      end

      # By variant, in words.
      #: (Analysis::Summary) -> Hash[String, String]
      def of(workload)
        setups = workload.pilot&.setups || {}
        @findings.run.experiment.variants.map(&:name).select { |name| setups.key?(name) }.to_h { |name| [name, describe(setups.fetch(name))] }.reject { |_, text| text.empty? }
      end

      private

      #: (Hash[String, String]) -> Array[String]
      def variant_lines(texts)
        width = texts.keys.map { |name| Text.safe(name).size }.max.to_i
        texts.flat_map do |name, text|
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
