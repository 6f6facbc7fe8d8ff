# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ScheduleChoiceTest < Test
    include FakeSlots

    SERVICE = ["a service on port 9200"].freeze

    def test_a_shared_database_carries_data_over_only_without_a_reset
      assert_match(/share a database.*still there/, choice(shared_database: true).caveats.first.message)
      restored = choice(shared_database: true, reset: [%w[restore dump.sql]])
      assert_equal ["isolated", []], [restored.schedule, restored.caveats]
    end

    def test_another_service_is_still_named_beside_a_restored_database
      restored = choice(services: SERVICE, shared_database: true, reset: [%w[restore dump.sql]])
      assert_match(/share a service on port 9200, so/, restored.caveats.first.message)
    end

    def test_a_shared_service_undermines_only_different_programs_that_are_made_to_take_turns
      refute choice(services: SERVICE, env: {"V" => "1"}).caveats.first.undermines
      refute choice(services: SERVICE, schedule: "interleaved").caveats.first.undermines
      assert choice(services: SERVICE, schedule: "interleaved", env: {"V" => "1"}).caveats.first.undermines
    end

    private

    Seen = Struct.new(:variant, :services, :never_idle)

    def choice(services: [], env: {}, **fields)
      workload = fake_workload(**fields)
      slots = fake_slots("a", workload:) + fake_slots("b", workload:, env:)
      Measuring::Pilots::ScheduleChoice.new(slots, slots.map { |slot| Seen.new(slot.name, services, false) })
    end
  end
end
