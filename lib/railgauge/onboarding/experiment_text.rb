# frozen_string_literal: true

require "json"

module Railgauge
  module Onboarding
    # The experiment file that `init` writes.
    class ExperimentText < Value
      INTRODUCTION = "# `railgauge run` compares the variants below. " \
        "`railgauge compare . ref=main ref=HEAD` uses the same workload." #: String
      # What YAML reads rightly without quotes.
      PLAIN_SCALAR = %r{\A[\w/](?:[\w/.-]| \w|:[\w/])*\z} #: Regexp

      attr_reader :workload #: Workload
      # That of every variant, if it is not the one that runs Railgauge.
      attr_reader :ruby #: String?
      # Whether that Ruby has YJIT.
      attr_reader :yjit #: bool
      # Lines about the data.
      attr_reader :notes #: Array[String]

      #: () -> String
      def to_s
        <<~YAML
          #{INTRODUCTION}
          # Every trial runs on a copy of the app and its data, in production mode.
          margin: 2%      # a smaller change does not matter

          workloads:
            #{scalar(workload.name)}:
              app: .
              scenario: #{Init::SCENARIO}
              mode: latency      # or throughput, or startup
          #{workload_settings.map { |line| "    #{line}\n" }.join}
          variants:      # the first is the baseline
            #{variant("plain", "jit: off")}
            #{candidate}
            # #{variant("jemalloc", "jit: off, malloc: jemalloc")}
            # #{variant("main", "jit: off, ref: main")}
        YAML
      end

      private

      #: () -> String
      def candidate
        return variant("yjit", "jit: yjit") if yjit

        variant("roomy-heap", "jit: off, gc: {heap_free_slots: 500000}")
      end

      #: (String, String) -> String
      def variant(name, settings)
        path = ruby
        path ? "#{name}: {ruby: #{scalar(path)}, #{settings}}" : "#{name}: {#{settings}}"
      end

      #: () -> Array[String]
      def workload_settings
        comments = notes.map { |note| "# #{Reports::Text.safe(note)}" }
        variables = workload.env.map { |name, value| "#{name}: #{scalar(value)}" }
        commands = workload.setup.map { |words| "- #{scalar(words.join(" "))}" }
        [
          *comments,
          *section("env:", variables),
          *section("setup:      # run once, in the copy", commands),
          *section("allow:", workload.allow.map { |entry| "- #{scalar(entry)}" }),
          *section("server:", server_settings)
        ]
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
