# frozen_string_literal: true

require "json"

module Railgauge
  module Onboarding
    # The experiment file that `init` writes.
    class ExperimentText < Value
      INTRODUCTION = "# `railgauge run` compares the variants below. " \
        "`railgauge compare . ref=main ref=HEAD` uses the same workload." #: String
      LATENCY_REASON = [
        "In production a network lies before the database, and each query waits for it. Without a delay, extra",
        "queries would look nearly free here. Set this to your own round trip."
      ].freeze #: Array[String]
      LATENCY_REMARK = "railgauge.yml has `database_latency: 1ms`. #{LATENCY_REASON.join(" ")}".freeze #: String
      ROWS_HINT = "# rows: 100x      # grow the copy's tables to production's size; or {comments: 1_000_000}" #: String
      # What YAML reads rightly without quotes.
      PLAIN_SCALAR = %r{\A[\w/](?:[\w/.-]| \w|:[\w/])*\z} #: Regexp

      attr_reader :workload #: Workload
      # The app as it is deployed. Every variant starts from its settings.
      attr_reader :baseline #: Variant
      # The JIT that the baseline runs with, which the app may turn on itself. Nil if that is not known.
      attr_reader :jit #: String?
      # Whether its Ruby has YJIT.
      attr_reader :yjit #: bool
      # Lines about the data.
      attr_reader :notes #: Array[String]
      # Lines about the settings of the deployment that the baseline lacks.
      attr_reader :omissions #: Array[String]

      #: () -> String
      def to_s
        <<~YAML
          #{INTRODUCTION}
          # Every trial runs on a copy of the app and its data, in production mode.
          margin: 2%      # a smaller change does not matter

          workloads:
            #{scalar(workload.name)}:
              app: .
              scenario: #{Files::SCENARIO}
              # mode: latency      # or throughput, startup or memory; left out, load is added where it matters
          #{workload_settings.map { |line| "    #{line}\n" }.join}
          variants:      # the first is the baseline: the app as it is deployed, which `tune` and `bisect` start from
          #{variant_lines.map { |line| "  #{line}" }.join("\n")}
        YAML
      end

      private

      #: () -> Array[String]
      def variant_lines
        suggestions = [other_malloc, baseline.with(name: "main", ref: "main")].map { |variant| line_of(variant) }
        comments = (omissions + suggestions).map { |text| "# #{Reports::Text.safe(text)}" }
        [line_of(baseline), line_of(candidate), *comments]
      end

      #: () -> Variant
      def other_malloc
        return baseline.with(name: "system-malloc", malloc: "system") if baseline.malloc

        baseline.with(name: "jemalloc", malloc: "jemalloc")
      end

      # Something that the app does not have yet.
      #: () -> Variant
      def candidate
        return baseline.with(name: "no-jit", jit: "off") if jit == "yjit"
        return baseline.with(name: "yjit", jit: "yjit") if yjit && jit == "off"

        baseline.with(name: "roomy-heap", gc: {"heap_free_slots" => 500_000})
      end

      #: (Variant) -> String
      def line_of(variant)
        plain = {"jit" => variant.jit, "malloc" => variant.malloc, "ref" => variant.ref}
        maps = {"gc" => variant.gc, "env" => variant.env}.reject { |_, map| map.empty? }
        # To most readers of YAML, a bare 3.10 is 3.1.
        ruby = "ruby: #{JSON.generate(variant.ruby)}" if variant.ruby
        nested = maps.map { |key, map| "#{key}: {#{entries_of(map).join(", ")}}" }
        settings = [ruby, *entries_of(plain.compact), *nested].compact
        "#{variant.name}: {#{settings.join(", ")}}"
      end

      #: (Hash[String, _ToS]) -> Array[String]
      def entries_of(map) = map.map { |key, value| "#{key}: #{scalar(value.to_s)}" }

      #: () -> Array[String]
      def workload_settings
        comments = notes.map { |note| "# #{Reports::Text.safe(note)}" }
        variables = workload.env.map { |name, value| "#{name}: #{scalar(value)}" }
        commands = workload.setup.map { |words| "- #{scalar(words.join(" "))}" }
        [
          *comments,
          *section("env:", variables),
          *latency_lines,
          *(workload.setup.any? ? [ROWS_HINT] : []),
          *section("setup:      # run once, in the copy", commands),
          *section("allow:", workload.allow.map { |entry| "- #{scalar(entry)}" }),
          *section("server:", server_settings)
        ]
      end

      #: () -> Array[String]
      def latency_lines
        seconds = workload.database_latency_seconds
        return [] if seconds.zero?

        [*LATENCY_REASON.map { |line| "# #{line}" }, format("database_latency: %gms", seconds * 1000)]
      end

      #: () -> Array[String]
      def server_settings
        words = workload.server.command
        words ? ["command: #{scalar(words.join(" "))}"] : []
      end

      #: (String, Array[String]) -> Array[String]
      def section(heading, lines) = lines.empty? ? [] : [heading, *lines.map { |line| "  #{line}" }]

      #: (String) -> String
      def scalar(text) = text.match?(PLAIN_SCALAR) ? text : JSON.generate(text)
    end
  end
end
