# frozen_string_literal: true

module Railgauge
  module Onboarding
    # The scenario file that `init` writes.
    class ScenarioText < Value
      defaults headers: {}, sign_in: nil, sign_in_problem: nil, account: nil, sign_in_records: {}

      INTRODUCTION = [
        "# What simulated users do. Set the weights to match your real traffic.",
        "# Cookies and CSRF tokens are carried unasked, and every response must be 2xx " \
          "unless the request says otherwise.",
        '# Add `contains: "some text"` to prove that a page is the right one. Take all randomness from `user`.'
      ].freeze #: Array[String]
      RECORDS_REMARK = "# This Ruby runs once in the app, and `user.record` draws from what it gives." #: String

      attr_reader :headers #: Hash[String, String]
      attr_reader :sign_in #: Array[String]?
      # Why it failed when it was tried.
      attr_reader :sign_in_problem #: String?
      attr_reader :sign_in_records #: Hash[String, String]
      # Ruby that finds a user's row.
      attr_reader :account #: String?
      attr_reader :actions #: Array[Draft]

      # In each list, the source that knows best comes first.
      #: (sign_in_from: Array[Source], actions_from: Array[Source]) -> ScenarioText
      def self.proposed(sign_in_from:, actions_from:)
        sign_in = sign_in_from.filter_map(&:sign_in).first
        none = [] #: Array[Draft]
        actions = actions_from.reverse.reduce(none) { |drafts, source| source.revise(drafts) }
        new(sign_in:, actions: Draft.named_apart(actions))
      end

      # With what a Rails app needs, whichever source wrote the actions.
      #: (RouteReport) -> ScenarioText
      def for_app(report)
        sign_in_records = Routing::SignIn.new(report).draft&.records || {}
        with(headers: report.headers, account: report.account&.code, sign_in_records:)
      end

      #: () -> String
      def to_s
        body = sections.map { |lines| indented(lines).join("\n") }.join("\n\n")
        [*INTRODUCTION, "Railgauge.scenario do", body, "end\n"].join("\n")
      end

      private

      #: () -> Array[Array[String]]
      def sections
        signing_in = sign_in&.then do |lines|
          Draft.new(name: "sign_in", lines:, records: sign_in_records, problem: sign_in_problem)
        end
        sections = [] #: Array[Array[String]]
        sections << header_lines unless headers.empty?
        sections << declaration_lines([signing_in, *actions].compact)
        sections.concat(sign_in_sections(signing_in))
        sections.reject(&:empty?) + actions.reject(&:dropped?).map do |draft|
          draft_lines("action :#{draft.name}, weight: #{draft.weight}", draft)
        end
      end

      # The sessions of the actions that work join the usual sign-in, or go on without it.
      #: (Draft?) -> Array[Array[String]]
      def sign_in_sections(usual)
        failed, working = [usual].compact.partition(&:problem)
        parts = working + actions.reject(&:problem).filter_map(&:session).uniq(&:name)
        whole = Draft.new(name: "sign_in", lines: parts.flat_map { |part| ["", *part.lines] }.drop(1)) if parts.any?
        [*failed, whole].compact.map { |draft| draft_lines("sign_in", draft) }
      end

      #: (Array[Draft]) -> Array[String]
      def declaration_lines(drafts)
        records = drafts.reject(&:problem).map(&:records).reduce({}, :merge) #: Hash[String, String]
        return [] if records.empty?

        account_code = account if records.values.any?(/\baccount\b/)
        account_line = "account #{Literal.ruby(account_code)}" if account_code
        [RECORDS_REMARK, account_line, *records_lines(records)].compact
      end

      #: (Hash[String, String]) -> Array[String]
      def records_lines(records) = records.sort.map { |name, code| "records :#{name}, #{Literal.ruby(code)}" }

      #: () -> Array[String]
      def header_lines
        pairs = headers.map { |name, value| "#{name.dump} => #{Literal.of(value)}" }
        ["# As a proxy in front of the app would send them.", "headers #{pairs.join(", ")}"]
      end

      # One that failed is commented out, under the reason.
      #: (String, Draft) -> Array[String]
      def draft_lines(opening, draft)
        lines = ["#{opening} do |user|", *indented(draft.lines), "end"]
        return lines unless draft.problem

        reason = Reports::Text.wrap("Left out, because it failed: #{draft.brief_problem}", rest: "")
        (reason + records_lines(draft.records) + lines).map { |line| "# #{line}" }
      end

      #: (Array[String]) -> Array[String]
      def indented(lines) = lines.map { |line| line.empty? ? line : "  #{line}" }
    end
  end
end
