# frozen_string_literal: true

require "test_helper"

module Railgauge
  class UnrunChangeTest < Test
    MESSAGE = "No file that differs was loaded."

    def setup
      run = Runs.noisy({"plain" => {}, "yjit" => {}})
      caveat = Caveat.new(code: "change_not_run", message: MESSAGE, workload: "forum", variant: "yjit")
      @run = run.with(pilots: run.pilots.map { |pilot| pilot.with(caveats: [caveat]) })
    end

    def test_every_format_opens_with_it
      assert_match(/\A#{MESSAGE}/o, report("terminal"))
      assert_match(/\A# example\n\n- #{MESSAGE}/o, report("markdown"))
      assert_includes report("html"), "<h1>#{MESSAGE}</h1>"
      assert_includes report("csv"), "change_not_run"
      assert_equal "change_not_run", JSON.parse(report("json")).dig("caveats", 0, "code")
      junit = Reports::Junit.new(Analysis::Findings.of(@run), fail_on: ["worse"]).to_s
      assert_match(/<skipped message="yjit against plain on forum is inconclusive.*none of the changed code ran/, junit)
    end

    def test_a_round_that_loaded_the_change_lifts_it
      @run = @run.with(rounds: [*@run.rounds[..-2], @run.rounds.last.with(changes_loaded: ["yjit"])])
      refute_includes report("terminal"), MESSAGE
    end

    private

    def report(format) = Reports::Formats::TABLE.fetch(format).new(Analysis::Findings.of(@run)).to_s
  end
end
