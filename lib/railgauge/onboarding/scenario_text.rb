# frozen_string_literal: true

module Railgauge
  module Onboarding
    # The scenario file that `init` writes.
    class ScenarioText < Value
      defaults headers: {}, sign_in: nil
      INTRODUCTION = <<~TEXT #: String
        # What simulated users do. Set the weights to match your real traffic.
        # Cookies and CSRF tokens are carried unasked, and every response must be 2xx unless the request says otherwise.
        # Add `contains: "some text"` to prove that a page is the right one. Take all randomness from `user`.
      TEXT

      attr_reader :headers #: Hash[String, String]
      attr_reader :sign_in #: Array[String]?
      attr_reader :actions #: Array[Draft]

      #: () -> String
      def to_s
        sections = [header_lines, sign_in&.then { |lines| block("sign_in", lines) }, *actions.map { |draft| action(draft) }].compact
        "#{INTRODUCTION}Railgauge.scenario do\n#{sections.map { |lines| lines.map { |line| "  #{line}\n" }.join }.join("\n")}end\n"
      end

      private

      #: () -> Array[String]?
      def header_lines
        ["# As a proxy in front of the app would send them.", "headers #{headers.map { |name, value| "#{name.dump} => #{Literal.of(value)}" }.join(", ")}"] unless headers.empty?
      end

      #: (Draft) -> Array[String]
      def action(draft)
        lines = block("action :#{draft.name}, weight: #{draft.weight}", draft.lines)
        problem = draft.problem or return lines
        [*Reports::Text.wrap("Left out, because it failed: #{problem}", rest: ""), *lines].map { |line| "# #{line}" }
      end

      #: (String, Array[String]) -> Array[String]
      def block(opening, lines) = ["#{opening} do |user|", *lines.map { |line| "  #{line}" }, "end"]
    end
  end
end
