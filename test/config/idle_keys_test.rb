# frozen_string_literal: true

require_relative "config_case"

module Railgauge
  class IdleKeysTest < ConfigCase
    def test_the_tables_name_only_keys_that_exist
      by_kind = WorkloadKind::TABLE.values.flat_map { |kind| Config::Keys.for_kind(kind) }
      by_mode = Mode::TABLE.values.flat_map(&:keys)
      assert_empty by_kind + by_mode + Config::Keys::FOR_SUITES - Config::Keys::WORKLOAD.names
    end

    def test_the_hint_names_the_kinds_that_take_the_key
      {
        "builtin: gc\nusers: 2" => "it goes with `app`",
        "builtin: gc\nrequest_timeout: 2" => "it goes with `app`",
        "builtin: gc\nactions: 2" => "it goes with `app`; write `iterations`",
        "builtin: gc\nchecksum: x" => "it goes with `command`",
        "builtin: gc\nonly: gc" => "it goes with `suite`",
        "builtin: forum\ntimeout: 2" => "it goes with `script` or `command`",
        "command: ls\nboot_timeout: 2" => "it goes with `app` or `script`",
        "command: ls\narguments: a" => "it goes with `script`"
      }.each do |text, hint|
        assert_equal hint, assert_refused("has no effect on this", line: 5) { workload(text) }.hint
      end
    end

    def test_the_hint_names_a_mode_that_takes_the_key
      {
        "mode: startup\nactions: 2" => "throughput",
        "mode: startup\nkeep_alive: no" => "throughput",
        "mode: memory\nrate: 2" => "throughput",
        "mode: memory\nbootsnap: cold" => "startup"
      }.each do |text, mode|
        assert_refused("has no effect in", line: 6, hint: "set `mode: #{mode}`") { workload("builtin: forum\n#{text}") }
      end
    end

    def test_in_a_suite_each_kind_reads_its_own_keys
      keys = "suite: core, only: [forum, gc], actions: 7, iterations: 3, request_timeout: 5, timeout: 9"
      found = load_text("#{PLAIN}workloads: {all: {#{keys}}}").workloads
      assert_equal [[7, 5.0], [3, 9.0]], found.map { |workload| fields(workload, :actions, :request_timeout_seconds) }
    end

    def test_what_is_built_in_has_its_own_folder
      assert_refused("has its own folder", line: 5) { workload("builtin: gc\ndir: .") }
    end
  end
end
