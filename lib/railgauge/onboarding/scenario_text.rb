# frozen_string_literal: true

module Railgauge
  module Onboarding
    # The scenario file that `init` writes.
    class ScenarioText < Value
      defaults headers: {}, sign_in: nil

      INTRODUCTION = [
        "# What simulated users do. Set the weights to match your real traffic.",
        "# Cookies and CSRF tokens are carried unasked, and every response must be 2xx " \
          "unless the request says otherwise.",
        '# Add `contains: "some text"` to prove that a page is the right one. Take all randomness from `user`.'
      ].freeze #: Array[String]

      attr_reader :headers #: Hash[String, String]
      attr_reader :sign_in #: Array[String]?
      attr_reader :actions #: Array[Draft]

      # In each list, the source that knows best comes first.
      #: (sign_in_from: Array[Source], actions_from: Array[Source]) -> ScenarioText
      def self.proposed(sign_in_from:, actions_from:)
        sign_in = sign_in_from.filter_map(&:sign_in).first
        none = [] #: Array[Draft]
        actions = actions_from.reverse.reduce(none) { |drafts, source| source.revise(drafts) }
        new(sign_in:, actions: Draft.named_apart(actions))
      end

      #: () -> String
      def to_s
        body = sections.map { |lines| indented(lines).join("\n") }.join("\n\n")
        [*INTRODUCTION, "Railgauge.scenario do", body, "end\n"].join("\n")
      end

      private

      #: () -> Array[Array[String]]
      def sections
        sign_in_lines = sign_in
        sections = [] #: Array[Array[String]]
        sections << header_lines unless headers.empty?
        sections << block_lines("sign_in", sign_in_lines) if sign_in_lines
        sections + actions.map { |draft| action_lines(draft) }
      end

      #: () -> Array[String]
      def header_lines
        pairs = headers.map { |name, value| "#{name.dump} => #{Literal.of(value)}" }
        ["# As a proxy in front of the app would send them.", "headers #{pairs.join(", ")}"]
      end

      # One that failed is commented out, under the reason.
      #: (Draft) -> Array[String]
      def action_lines(draft)
        lines = block_lines("action :#{draft.name}, weight: #{draft.weight}", draft.lines)
        return lines unless draft.problem

        reason = Reports::Text.wrap("Left out, because it failed: #{draft.problem}", rest: "")
        (reason + lines).map { |line| "# #{line}" }
      end

      #: (String, Array[String]) -> Array[String]
      def block_lines(opening, lines) = ["#{opening} do |user|", *indented(lines), "end"]

      #: (Array[String]) -> Array[String]
      def indented(lines) = lines.map { |line| "  #{line}" }
    end
  end
end
