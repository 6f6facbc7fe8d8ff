# frozen_string_literal: true

require "test_helper"

module Railgauge
  class AuditProverTest < Test
    def test_only_a_patch_that_gains_is_a_fix_and_all_fixes_are_measured_together
      result = prove(%w[quick idle quicker]) { |patch| 0.9**patch.scan("+quick").size * (patch.include?("quicker") ? 0.9 : 1) }
      assert_equal %w[quicker.rb quick.rb], result.fixes.map { |fix| fix.lead.file }
      assert_match(/\Ait is `equivalent`/, result.findings.first.reason)
      assert_in_delta 0.73, result.together.comparison.ratio, 0.03
      assert_equal %w[-slow +quick -slow +quicker], result.together.patch.changed_lines
      assert_equal %w[all-fixes.patch fixes fixes unproven], @step_runner.files.keys.map { |name| name[%r{[^/]+}] }.sort
      assert_equal 6, @step_runner.experiments.map(&:seed).uniq.size
    end

    def test_a_gain_that_fresh_rounds_do_not_show_is_no_fix
      result = prove(%w[lucky]) { |patch| (patch.empty? || @step_runner.step_names.size > 1) ? 1 : 0.8 }
      assert_empty result.fixes
      assert_match(/\Afresh rounds did not confirm its gain/, result.findings.first.reason)
    end

    def test_a_patch_that_changes_a_page_or_does_not_boot_is_listed_with_the_reason
      result = prove(%w[other broken], body: ->(variant) { variant.patch ? "new" : "old" }) do |patch|
        raise MeasureError.new("it did not boot", variant: Audit::PatchTrials::PATCHED) if patch.include?("broken")

        patch.empty? ? 1 : 0.5
      end
      assert_equal ["it changes the body of index: - old\n+ new", "it failed: it did not boot"], result.findings.map(&:reason)
      assert(result.findings.all?(&:patch))
    end

    def test_an_app_that_fails_as_it_is_ends_the_audit
      assert_raises(MeasureError) { prove(%w[any]) { raise MeasureError.new("no", variant: Audit::PatchTrials::BASELINE) } }
    end

    def test_no_time_goes_to_a_patch_that_cannot_pass_the_margin_or_has_no_budget
      assert_equal "it could gain less than the margin of 2%", prove(%w[small], seconds: 0.01) { 1 }.findings.first.reason
      assert_empty @step_runner.step_names

      result = prove(%w[one two], budget: 20.0) { |patch| patch.empty? ? 1 : 0.8 }
      assert_equal [1, [Audit::Prover::OUT_OF_TIME]], [result.fixes.size, result.findings.map(&:reason)]
      assert_operator @step_runner.now, :<=, 20
    end

    def test_a_gain_that_is_lost_in_the_mix_is_proven_on_its_action
      {0.5 => %w[try try confirm], 0.01 => %w[check try confirm]}.each do |seconds, steps|
        result = prove(%w[page], seconds:, action_share: 0.3) { |patch| (patch.empty? || !played_action) ? 1 : 0.8 }
        assert_equal steps, @step_runner.step_names.map { |name| name[%r{/(\w+)}, 1] }
        assert_equal "show", result.fixes.first.action
        assert_match(/\AOne fix .* less time \S+ to \S+ in show,/, Audit::Formats::Summary.new(result).sentences.first)
      end
    end

    def test_a_gain_in_one_action_is_no_fix_if_the_mix_loses
      [0.5, 0.01].each do |seconds|
        result = prove(%w[page], seconds:, action_share: 0.3) { |patch| patch.empty? ? 1 : {nil => 1.2}.fetch(played_action, 0.8) }
        assert_match(/\Ait is `worse`/, result.findings.first.reason)
      end
    end

    def test_an_action_that_cannot_be_played_alone_ends_only_its_own_proof
      result = prove(%w[page], action_share: 0.3) do
        played_action ? raise(MeasureError.new("404", variant: Audit::PatchTrials::BASELINE)) : 1
      end
      assert_equal "the mix proves no gain, and show cannot be played alone", result.findings.first.reason
    end

    def test_only_its_own_earlier_patches_leave_a_folder_of_the_users
      prove(%w[quick]) { |patch| patch.empty? ? 1 : 0.8 }
      step_runner = Search::StepRunner.new("#{scratch}/out", notify: proc {})
      [*@step_runner.files.keys, "fixes/mine.patch", "locks/mine.patch"].each { |name| step_runner.keep(name, "") }
      [Audit::Prover::EARLIER_FIXES, Search::Gems::Mixes::PATCHES].each { |pattern| step_runner.discard(pattern) }
      assert_equal %w[fixes/mine.patch locks/mine.patch], Dir.glob("*/*", base: "#{scratch}/out")
    end

    def test_no_patch_holds_a_secret
      System::Masking::Known.add(["hunter2hunter2hunter2"])
      result = prove(%w[key], text: "slow\nhunter2hunter2hunter2\n") { 1 }
      assert_equal [[Audit::Prover::SECRET], {}], [result.findings.map(&:reason), @step_runner.files]
    end

    def test_the_apps_text_stays_text_in_every_format
      result = prove(["<b>@all\e"]) { |patch| patch.empty? ? 1 : 0.8 }
      refute_includes Audit::Formats::Page.of(result), "<b>"
      refute_includes Audit::Formats::Terminal.of(result), "\e"
      refute_match(/@all/, Audit::Formats::Markdown.of(result).gsub(/```.*?```|`.*?`/m, ""))
      assert_equal ["repeated_query", "<b>@all\e.rb", 1], JSON.parse(Audit::Formats::Json.of(result))["fixes"].first.values.first(3)
    end

    private

    def played_action = @step_runner.experiments.last.workloads.first.action

    # Each name is a lead, whose patch puts that word into a file of its own. The block gives a patch's time.
    def prove(names, seconds: 0.5, budget: 1000.0, text: "slow\n", body: proc {}, action_share: 0.0)
      @step_runner = SimulatedStepRunner.new(Random.new(1), noise: 0.003) do |variant|
        {"time" => yield(@step_runner.files[variant.patch].to_s)}
      end
      @step_runner.body = body
      sources = Audit::Sources.new(scratch)
      leads = names.map do |name|
        write("#{name}.rb", text)
        edits = [sources["#{name}.rb"].edit(0, 4, name)]
        Audit::Lead.new(code: "repeated_query", message: name, file: "#{name}.rb", line: 1, seconds:, edits:)
          .with(action: "show", action_share:)
      end
      diagnosis = Audit::Diagnosis.new(profile:, leads:, growth: nil, actions: %w[index show], writers: {}, sources:, digest: "")
      experiment = Experiment.new(name: "app", workloads: [profile.workload], variants: [Variant.new(name: "plain")])
      Audit::Prover.new(experiment, diagnosis, step_runner: @step_runner, deadline: budget, notify: proc {}).call
    end

    def profile
      tree = Profiles::Node.root.tap { |root| root.spend(1, {wall_s: 1.0}) }
      workload = Workload.new(name: "app", root: scratch, paths: ["/"])
      Profiles::Profile.new(workload:, variant: "plain", unit: "action", count: 1, tree:, ledger: nil, costs: %i[wall_s])
    end
  end
end
