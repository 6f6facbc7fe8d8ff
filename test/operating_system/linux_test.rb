# frozen_string_literal: true

require "etc"
require "socket"
require "test_helper"

module Railgauge
  class LinuxTest < Test
    # Above the kernel's highest pid.
    NO_PROCESS = 5_000_000

    def setup
      skip("this is not Linux with /proc") unless System::Platforms::Linux.detected?
    end

    def test_it_is_the_current_platform
      assert_instance_of System::Platforms::Linux, System::Platform.current
      assert_predicate linux, :sees_processes?
      assert_empty linux.unreadable_metrics
      assert_equal "LD_PRELOAD", linux.preload_variable
    end

    def test_it_answers_only_questions_that_every_platform_can_be_asked
      assert_empty linux.public_methods - System::Platforms::Portable.new.public_methods
    end

    def test_it_sees_this_process
      entry = System::ProcessEntry.new(pid: Process.pid, parent_pid: Process.ppid, group: Process.getpgrp)
      assert_includes linux.processes, entry
      assert linux.running?(Process.pid)
      assert_operator linux.cpu_nanoseconds(Process.pid), :>, 0

      memory = linux.memory(Process.pid)
      assert_includes 1..memory.pss, memory.private
      assert_operator memory.pss, :<=, memory.rss
    end

    def test_a_process_that_has_ended_has_no_readings
      %i[cpu_nanoseconds memory resident_bytes peak_resident_bytes].each do |question|
        assert_nil linux.public_send(question, NO_PROCESS), question
      end
      refute linux.running?(NO_PROCESS)
      assert_equal [0.0, 0], [linux.reaped_cpu_seconds(NO_PROCESS), linux.reaped_faults(NO_PROCESS)]
      assert_empty linux.other_threads(NO_PROCESS)
      assert_empty linux.sockets([NO_PROCESS])
    end

    def test_it_sees_a_listener_and_both_ends_of_a_connection
      server = TCPServer.new("127.0.0.1", 0)
      port = server.local_address.ip_port
      client = TCPSocket.new("127.0.0.1", port)
      accepted = server.accept
      client_port = client.local_address.ip_port

      sockets = linux.sockets([Process.pid]).select(&:loopback)
      seen = sockets.map { |socket| [socket.listening, socket.local_port, socket.remote_port] }
      assert_empty [[true, port, 0], [false, port, client_port], [false, client_port, port]] - seen
    ensure
      [accepted, client, server].compact.each(&:close)
    end

    def test_it_describes_the_machine
      assert_equal Etc.nprocessors, linux.allowed_cores.size
      assert_operator linux.available_memory_bytes, :<=, linux.total_memory_bytes
      assert_operator linux.cpu_ticks.stolen, :<, linux.cpu_ticks.total
    end

    def test_it_reads_governors_and_either_switch_for_turbo
      write("intel/cpu0/cpufreq/scaling_governor", "powersave\n")
      write("intel/intel_pstate/no_turbo", "1\n")
      write("amd/cpufreq/boost", "1\n")

      assert_equal [["powersave"], false], frequency_settings("intel")
      assert_equal [[], true], frequency_settings("amd")
      assert_equal [[], nil], frequency_settings("none")
    end

    private

    def linux = System::Platforms::Linux.new

    def frequency_settings(folder)
      platform = System::Platforms::Linux.new(cpu_folder: File.join(scratch, folder))
      [platform.governors, platform.turbo]
    end
  end
end
