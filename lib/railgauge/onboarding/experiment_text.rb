# frozen_string_literal: true

require "json"

module Railgauge
  module Onboarding
    # The experiment file that `init` writes.
    class ExperimentText < Value
      attr_reader :workload #: Workload
      attr_reader :ruby #: String?
      attr_reader :yjit #: bool
      # Lines about the data.
      attr_reader :notes #: Array[String]

      #: () -> String
      def to_s
        <<~YAML
          # `railgauge run` compares the variants below. `railgauge compare . ref=main ref=HEAD` uses the same workload.
          # Every trial runs on a copy of the app and its data, in production mode.
          margin: 2%      # a smaller change does not matter

          workloads:
            #{scalar(workload.name)}:
              app: .
              scenario: #{Init::SCENARIO}
              mode: latency      # or throughput, or startup
          #{settings.map { |line| "    #{line}\n" }.join}
          variants:      # the first is the baseline
            plain: {#{own}jit: off}
            #{yjit ? "yjit: {#{own}jit: yjit}" : "roomy-heap: {#{own}jit: off, gc: {heap_free_slots: 500000}}"}
            # jemalloc: {#{own}jit: off, malloc: jemalloc}
            # main: {#{own}jit: off, ref: main}
        YAML
      end

      private

      #: () -> String?
      def own = ruby&.then { |path| "ruby: #{scalar(path)}, " }

      #: () -> Array[String]
      def settings
        [
          *notes.map { |note| "# #{Reports::Text.safe(note)}" },
          *section("env:", workload.env.map { |name, value| "#{name}: #{scalar(value)}" }),
          *section("setup:      # run once, in the copy", workload.setup.map { |words| "- #{scalar(words.join(" "))}" }),
          *section("server:", [workload.server.command].compact.map { |words| "command: #{scalar(words.join(" "))}" })
        ]
      end

      #: (String, Array[String]) -> Array[String]
      def section(heading, lines) = lines.empty? ? [] : [heading, *lines.map { |line| "  #{line}" }]

      #: (String) -> String
      def scalar(text) = text.match?(%r{\A[\w/](?:[\w/.-]| \w|:[\w/])*\z}) ? text : JSON.generate(text)
    end
  end
end
