# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ResourcesTest < Test
    include FakeSlots

    def setup
      @slot = fake_slots("plain").first
      @database = FakeSlots::Resource.new("database")
      @worker = FakeSlots::Resource.new("worker")
      [@database, @worker].each { |resource| @slot.resources.add(resource) }
    end

    def test_a_trial_starts_and_stops_every_resource_even_if_it_fails
      assert_raises(MeasureError) { attempt_of([@slot]).with_fresh_slots { raise MeasureError, "broken" } }
      assert_equal [%i[start stop]] * 2, [@database.calls, @worker.calls]
    end

    def test_their_variables_and_settings_reach_the_program
      @database.env = {"QUEUE_URL" => "queue://here"}
      @database.settings = {"copies" => %w[shop shop_1]}
      @worker.settings = {"copies" => %w[queue queue_1]}
      probed = @slot.commands.measured_command({}, role: "worker", random: Random.new(1)) { [] }

      assert_equal "queue://here", probed.command.env["QUEUE_URL"]
      assert_equal %w[shop shop_1 queue queue_1], File.read("#{@slot.folder}/probe/worker/settings/copies").split("\0")
    end

    def test_one_that_is_replaced_is_stopped
      replacement = FakeSlots::Resource.new("database")
      @slot.resources.add(replacement)
      assert_equal [:stop], @database.calls
      assert_same replacement, @slot.resources["database"]
    end

    def test_each_hands_its_start_to_its_twins_alone
      other = Datastores::Resources.new
      twin = FakeSlots::Resource.new("database")
      other.add(twin)
      @slot.resources.keep_as_start([other])
      assert_equal [[[twin]], [[]]], [@database.calls, @worker.calls]
    end

    def test_the_next_turn_waits_until_none_is_busy
      @worker.busy_answers = [true, true, true]
      idle_tree = Struct.new(:cpu_seconds, :running?).new(0.0, false)
      program = Struct.new(:slot, :process_tree, :jobs).new(@slot, idle_tree)
      turns = Measuring::Turns::TurnScheduler.new([program], random: Random.new(1))
      tallies = turns.start_series

      turns.take_turns("action", tallies) { assert_equal 3, @worker.busy_answers.size }
      assert_empty @worker.busy_answers
      assert_equal 0, tallies.first.restless_turns
    end

    def test_their_measured_processes_count_as_the_programs
      @slot.reset
      sleeper = System::Command.new(argv: %w[/bin/sleep 60], env: {})
      System::Child.supervise(sleeper, output: File::NULL) do |worker|
        @worker.measured_pids = [worker.pid]
        probed = @slot.commands.task_command([]).with(command: sleeper)
        supervisor = Measuring::Trials::ProcessSupervisor.new(@slot, probed)
        assert_equal [supervisor.warden.pid, worker.pid], supervisor.process_tree.pids
      ensure
        supervisor&.stop
      end
    end
  end
end
