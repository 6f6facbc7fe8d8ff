# frozen_string_literal: true

require "minitest/mock"
require "test_helper"

module Railgauge
  class VariableValuesTest < Test
    include FakeSlots

    def test_a_size_that_is_no_size_is_refused_by_name
      bad = {"WEB_CONCURRENCY" => %w[two -1 65 Auto], "RAILS_MAX_THREADS" => %w[0 auto], "MALLOC_ARENA_MAX" => %w[two]}
      bad.each do |name, values|
        values.each { |value| assert_match(/the #{name} of variant one is not/, refusal({name => value})) }
      end
    end

    def test_workers_that_the_workload_would_hide_are_refused
      workload = app_workload.with(server: ServerSettings.new(workers: 3))
      assert_match(/WEB_CONCURRENCY.*server\.workers/, refusal({"WEB_CONCURRENCY" => "2"}, workload:))
    end

    def test_auto_is_a_worker_for_each_core_within_the_quota
      slot, = System::Platform.current.stub(:usable_core_count, 7) do
        fake_slots("one", workload: app_workload, env: {"WEB_CONCURRENCY" => "auto"})
      end
      assert_equal 7, slot.server.workers
    end

    def test_a_malloc_conf_that_jemalloc_rejects_is_refused
      skip "jemalloc is not installed" unless Rubies::Malloc.find("jemalloc")

      assert_match(/Invalid conf pair: narena:2/, refusal({"MALLOC_CONF" => "narena:2"}, malloc: "jemalloc"))
      assert_match(/Malformed/, refusal({"MALLOC_CONF" => "narenas=2,abort_conf:true"}, malloc: "jemalloc"))
      sound = Variant.new(name: "one", malloc: "jemalloc", env: {"MALLOC_CONF" => "narenas:2"})
      Checks::Schedule.try(app_workload, sound)
    end

    private

    def app_workload = Workload.new(name: "shop", root: scratch, paths: ["/"])

    def refusal(env, workload: app_workload, malloc: nil)
      assert_raises(InputError) { Checks::Schedule.try(workload, Variant.new(name: "one", env:, malloc:)) }.message
    end
  end
end
