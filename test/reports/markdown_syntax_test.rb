# frozen_string_literal: true

require "test_helper"

module Railgauge
  # Text from an app stays text, as GitHub's own renderer reads it.
  class MarkdownSyntaxTest < Test
    Syntax = Reports::MarkdownSyntax
    PIECES = [
      "@octocat", "@org/team", "#12", "GH-12", "JIRA-7", "rails/rails#1", "a38c9b0", "!3", "%4", "~bug", "$5", "&6",
      "https://example.com", "www.example.com", "WWW.example.com", "me@example.com", "<https://example.com>",
      "[a](b)", "![a](b)", "[a]: b", "[1", "2]", "2]:", "[^1]", "[ ]", "[x]", "[issue:1]", "{+ a +}", "[- a -]",
      "<img src=x>", "</details>", "<!--", "&#64;", "&lt;", ":smile:", ":+1:", "/close", "::error::", "##[error]",
      "`", "``", "```", "~~~", "~~", "*", "**", "_", "__", "\\", "|", "\\|", "$", "#", ">", "-", "+", "=", "---", "1.",
      "1)", "(", ")", ":", ".", ",", "'", '"', "a", "B", "1", "é", "語", " ", " ", " ", "    ", "\u00A0", "\n", "\n\n",
      "\r", "\t", "\e[31m", "\u202E", "\0", "\xFF"
    ].freeze
    INLINE = %i[document paragraph text code].freeze
    OF_TABLES = %i[table table_header table_row table_cell].freeze
    OF_REPORTS = [*INLINE, *OF_TABLES, :header, :list, :list_item, :strong, :code_block].freeze

    def setup = @random = Random.new(1)

    def test_the_check_sees_what_backslashes_and_entities_let_through
      ["\\@octocat", "&#64;octocat", "\\#12", "\\:smile\\:", "/close", "`##[error]`"].each do |escaped|
        refute_empty RenderedMarkdown.new(escaped).effects, escaped
      end
    end

    def test_any_text_stays_text_and_keeps_its_characters
      (PIECES + Array.new(1500) { hostile }).each do |words|
        assert_only INLINE, Syntax.text(words), showing: words
        assert_only INLINE, Syntax.code(words), showing: words
      end
    end

    def test_any_text_stays_in_its_cell_its_item_and_its_block
      400.times do
        first, second = Array.new(2) { "#{hostile}a" }
        table = Syntax.table(Reports::Sheet.new(head: %w[x y], body: [[first, second]]))
        assert_only INLINE + OF_TABLES, table, showing: "xy#{first}#{second}"
        assert_only [*INLINE, :list, :list_item], Syntax.bullets([first, second]), showing: "#{first} #{second}"
        assert_only [*INLINE, :header], Syntax.heading(2, first), showing: first
        assert_only %i[document code_block], Syntax.diff([first, second]), showing: "#{first} #{second}"
      end
    end

    def test_plain_words_and_figures_are_left_alone
      sentence = "posts_index of ref=HEAD takes 1,250.5 ms (-1.5 to +4.3%), or +3.0% [-1.2, +4.3]: it's slower."
      assert_equal sentence, Syntax.text(sentence)
      assert_equal "Add `allow: [/tmp]`, or ask `@ops`.", Syntax.text("Add `allow: [/tmp]`, or ask @ops.")
    end

    def test_a_word_keeps_its_own_brackets
      assert_equal "An `Intel(R)` runs `COUNT(*)`, and (`@ops`) (`f(x)`).",
        Syntax.text("An Intel(R) runs COUNT(*), and (@ops) (f(x)).")
    end

    def test_nothing_gets_through_a_comment_or_a_report
      12.times do
        findings = Analysis::Findings.of(PullRequestRuns.troubled(size: 2) { |text| "#{hostile}#{text}#{hostile}" })
        culprits = [Reports::Comments::Blame::Culprit.new(name: hostile, place: hostile, cost: "+1 ms")]
        blame = Reports::Comments::Blame.new(workload: "shop", baseline: "before", variant: "after", culprits:)
        assert_only OF_REPORTS, Reports::Comment.new(findings, blame:).to_s
        assert_report_holds findings
      end
    end

    def test_nothing_gets_through_the_names_of_variants_and_workloads
      12.times do
        baseline, variant, workload, name = %w[a b c d].map { |letter| "#{hostile}#{letter}#{hostile}".scrub }
        run = Runs.noisy({baseline => {}, variant => {"time" => 2}}, workloads: [workload], name:, rounds: 3)
        findings = Analysis::Findings.of(run.with(plan: run.plan.with(command: ["compare", hostile.scrub])))
        assert_only OF_REPORTS, Reports::Comment.new(findings).to_s
        assert_report_holds findings
      end
    end

    private

    def hostile = Array.new(@random.rand(1..6)) { PIECES.sample(random: @random) }.join

    def assert_report_holds(findings)
      report = Reports::Markdown.new(findings).to_s
      assert_only [*OF_REPORTS, :html], report
      own_html = %r{\A(<details><summary>[\w ,]+</summary>|</details>)\z}
      assert_empty RenderedMarkdown.new(report).raw_html.grep_v(own_html)
    end

    def assert_only(types, markdown, showing: nil)
      rendered = RenderedMarkdown.new(markdown)
      assert_empty rendered.types - types, markdown
      assert_empty rendered.effects, markdown
      assert_equal visible(Reports::Text.safe(showing)), visible(rendered.text), markdown if showing
    end

    # A phrase loses its backticks to become code, and a command gains a backslash.
    def visible(text) = text.delete(" \n`\\\\")
  end
end
