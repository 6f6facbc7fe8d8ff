# frozen_string_literal: true

require "timeout"
require_relative "probe_case"

module Railgauge
  class ProbeProtocolTest < Test
    include ProbeCase

    SCRIPT = "run_benchmark { Object.new }"

    def test_records_are_json_whatever_they_hold
      fields = '"text" => "a \"b\" \\\\ \n é", "list" => [1, 2.5, nil, true, :name], "nan" => 0.0 / 0'
      run_probed("RailgaugeProbe::Record.announce('tried', #{fields})")
      record = events("tried").first
      assert_equal ["a \"b\" \\ \n é", [1, 2.5, nil, true, "name"], nil], record.fetch_values("text", "list", "nan")
    end

    def test_the_probe_loads_nothing_but_itself
      loaded = run_probed(<<~RUBY)
        module PG; end
        puts $LOADED_FEATURES.drop_while { |file| !file.start_with?(#{PROBE.inspect}) }
      RUBY
      assert_includes loaded, "guards/postgres.rb"
      assert_empty loaded.lines.reject { |file| file.start_with?(PROBE) }
    end

    def test_a_process_proves_what_it_is
      proof = with_script(SCRIPT) { |pid| ask(pid, "proof") }
      assert_equal ["ruby", "off", File.realpath(probed_ruby)], proof.values_at("engine", "jit", "executable")
      assert proof["libraries"].any?(/libc[.-]/), proof["libraries"].inspect
    end

    def test_the_heaps_pools_add_up_to_its_slots
      heap = with_script(SCRIPT) { |pid| ask(pid, "heap") }
      assert_equal heap["slots"], heap["pools"].sum { |_slot_bytes, slots, _live| slots }
      assert_operator heap["heap"], :>=, heap["pools"].sum { |slot_bytes, slots, _live| slot_bytes * slots }
    end

    def test_a_question_that_fails_is_answered_and_so_is_the_next
      with_script(SCRIPT) do |pid|
        assert_match(/KeyError/, ask(pid, "weather")["probe_error"])
        assert_operator ask(pid, "counters")["allocations"], :>, 0
      end
    end

    def test_a_turn_has_the_blocks_own_allocations_and_a_time_for_each_sample
      with_script(SCRIPT) do |pid|
        order_turn(pid, samples: 3, repeat: 10)
        objects, _empty_loop, _ended_at, *times = order_turn(pid, samples: 3, repeat: 10)
        assert_equal 30, objects
        assert_equal 3, times.count(&:positive?)
      end
    end

    def test_readings_of_the_wall_clock_are_counted_once_that_is_asked
      with_script("run_benchmark { Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID); Time.now }") do |pid|
        assert_equal 0, ask(pid, "clock")["readings"]
        order_turn(pid, samples: 1, repeat: 1)
        assert_equal 1, ask(pid, "clock")["readings"]
      end
    end

    def test_a_crash_is_announced_with_its_causes
      program = "begin; Integer('x'); rescue; raise 'no config'; end"
      refute System::Child.capture(probed_command(program, entry: "script/start.rb")).success
      errors = events("crashed").first["errors"]
      assert_equal %w[RuntimeError ArgumentError], errors.map { |error| error["class"] }
    end

    def test_a_commands_process_reports_as_it_starts_and_ends_but_its_fork_does_not
      run_probed("Process.wait(fork {})", entry: "railgauge_command.rb")
      started, ended, *others = events("lifetime")
      assert_nil started["totals"]
      assert_operator ended.dig("totals", "allocations"), :>, 0
      assert_operator ended["peak_rss"], :>, 1_000_000
      assert_empty others
    end

    private

    # Yields the pid of a script that waits for orders.
    def with_script(source)
      log = write("script.log", "")
      System::Child.supervise(probed_command(source, entry: "script/start.rb"), output: log) do |script|
        sleep(0.01) until events("serving").any? || script.status
        assert_nil script.ending, File.read(log)
        # A named pipe would wait for ever for a probe that has died.
        Timeout.timeout(300) { yield script.pid }
      end
    end

    def ask(pid, question)
      File.write("#{scratch}/probe/#{pid}.questions", "#{question}\n")
      JSON.parse(File.open("#{scratch}/probe/#{pid}.answers", &:gets))
    end

    def order_turn(pid, samples:, repeat:)
      File.binwrite("#{scratch}/probe/#{pid}.orders", [samples, repeat].pack("Q<*"))
      reply_bytes = 8 * (250 + 3)
      File.binread("#{scratch}/probe/#{pid}.replies", reply_bytes).unpack("Q<*")
    end
  end
end
