# frozen_string_literal: true

require "csv"
require "test_helper"

module Railgauge
  class FenceReportTest < Test
    include InProcess

    LOG = Refusal.new(kind: "write", target: "/var/log/shop.log", variant: "plain", program: "ruby")
    SEARCH = Refusal.new(kind: "connect", target: "127.0.0.2:9200", variant: "yjit", line: "app.rb:3")

    def test_every_format_names_the_guard_and_each_target_once
      store(fenced("kernel", [LOG, LOG.with(variant: "yjit"), SEARCH]))
      %w[terminal markdown html].each do |format|
        text = report(format).delete("`")
        assert_includes text, "The kernel fenced every process."
        assert_equal 1, text.scan(%r{a write to /var/log/shop.log, by ruby[<\n]}).size, format
        assert_includes text, "a connection to 127.0.0.2:9200, at app.rb:3, only under yjit"
      end
      assert_includes words("terminal"), '`allow: ["/var/log/shop.log", "127.0.0.2:9200"]`'

      both = ["kernel", "/var/log/shop.log; 127.0.0.2:9200"]
      assert_equal [both], fence_cells("csv")
      assert_equal [["kernel", "/var/log/shop.log"], both], fence_cells("trials-csv")
    end

    def test_json_and_junit
      run = fenced("probe", [SEARCH])
      store(run)
      workload = valid(report("json")).dig("workloads", 0)
      expected = {kind: "connect", target: SEARCH.target, variants: ["yjit"], line: "app.rb:3", allow: SEARCH.target}
      assert_equal ["probe", [expected.transform_keys(&:to_s)]], workload.values_at("guard", "refusals")

      junit = Reports::Junit.new(Analysis::Findings.of(run), fail_on: []).to_s
      assert_match(%r{<system-out>.*Only the probe.*127.0.0.2:9200.*</system-out>}m, junit)
    end

    def test_a_refused_database_is_named_and_its_copy_is_the_first_way_out
      store(fenced("kernel", [SEARCH.with(database: "other")]))
      assert_match(/the use of the database other.*Use only the database in DATABASE_URL.*`allow:/, words("terminal"))
      assert_equal "other", valid(report("json")).dig("workloads", 0, "refusals", 0, "database")
    end

    def test_a_weaker_guard_says_what_was_not_fenced
      assert_match(/C extensions and programs that are not Ruby were not fenced/, notes(fenced("probe")))
      assert_equal "Nothing was fenced, because of `allow: all`.", notes(fenced("none"))

      run = fenced("kernel")
      on_two_hosts = run.with(rounds: [run.rounds.first.with(guard: "probe"), *run.rounds.drop(1)])
      assert_match(/\AOnly the probe .* in a part of the run/, notes(on_two_hosts))
    end

    def test_workloads_are_named_where_their_guards_differ
      run = Runs.noisy(workloads: %w[a b])
      run = run.with(pilots: run.pilots.zip(%w[kernel none]).map { |pilot, guard| pilot.with(guard:) })
      assert_match(/every process on a\. Nothing was fenced on b, /, notes(run))
    end

    def test_the_set_up_is_no_variants_own
      refute_includes notes(fenced("kernel", [LOG.with(variant: nil), LOG.with(variant: "yjit")])), "only under"
    end

    def test_the_advice_is_what_allow_takes
      assert_includes notes(fenced("kernel", [SEARCH.with(target: "127.0.0.2:53")])), '["HOST:PORT"]'
      assert_includes notes(fenced("kernel", [LOG, SEARCH.with(target: "@bus")])), '["all"]'
    end

    def test_a_long_list_is_cut_for_people
      assert_includes notes(fenced("kernel", Array.new(25) { |n| LOG.with(target: "/log/#{n}") })), "15 more"
    end

    def test_a_run_without_a_fence_claims_nothing
      store(Runs.noisy)
      assert_empty valid(report("json")).dig("workloads", 0).keys & %w[guard refusals]
      %w[terminal markdown csv trials-csv].each { |format| refute_match(/fence|,guard,refused/i, report(format)) }
    end

    private

    def fenced(guard, refusals = [])
      run = Runs.noisy
      marked = ->(records) { records.map { |record| record.with(guard:, refusals:) } }
      run.with(pilots: marked.call(run.pilots), rounds: marked.call(run.rounds))
    end

    def notes(run) = Reports::Prose::FenceNotes.new(Analysis::Findings.of(run).fencings).lines.join(" ").squeeze(" ")

    def report(format) = call("report", "run", "--format", format).out

    def words(format) = report(format).split.join(" ")

    def fence_cells(format) = CSV.parse(report(format), headers: true).values_at("guard", "refused").uniq
  end
end
