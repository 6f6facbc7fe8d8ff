# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ForumTest < Test
    include CommandCase

    def test_the_forum_runs_its_whole_mix_from_a_file_as_people_save_it
      experiment = <<~YAML
        rounds: {exactly: 2}
        workloads:
          forum: {builtin: forum, actions: 40, warmup: 20}
        variants:
          a: &a {jit: off}
          b: *a
      YAML
      write("railgauge.yml", "\uFEFF#{experiment.gsub("\n", "\r\n")}")
      done = railgauge("run", "--out", "run", "--format", "json")
      assert_equal [%w[off production]] * 2, done.setups.map { |setup| setup.values_at("jit", "rails_env") }
      assert_equal %w[latest new_topic read_topic reply save_draft search], stored.rounds.first.action_names.uniq.sort
      assert_in_delta 1.0, done.comparison("allocations")["ratio"], 0.01
      assert_nothing_refused
    end

    def test_a_signed_out_visit_is_an_error
      assert_match(%r{GET /latest.*302 to /login}, compare("forum", "default", "--path", "/latest", status: 3).err)
    end
  end
end
