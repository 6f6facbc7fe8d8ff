# frozen_string_literal: true

require "test_helper"

module Railgauge
  class InterruptionTest < Test
    include CommandCase

    def setup
      # While the file `hold` exists, the third round's boot waits.
      app(before: <<~RUBY)
        File.write("#{notes}/pids", "\#{$$} \#{spawn("sleep", "600")}\\n", mode: "a")
        sleep(0.05) while File.exist?("#{scratch}/hold") && File.readlines("#{notes}/pids").size > 8
      RUBY
      write("hold", "")
      sizes = %w[--exactly 3 --actions 10 --warmup 2]
      @arguments = %w[compare app default default --out run --format json] + sizes + allow_notes
    end

    def test_ctrl_c_prints_what_is_known
      command = held
      command.signal(:INT)
      assert_equal [false, 2], [finish(command, status: 130).json["complete"], command.comparison["rounds"]]
      assert_no_survivor
    end

    def test_after_sigkill_no_server_survives_and_the_same_command_resumes
      held.signal(:KILL)
      assert_no_survivor
      before = round_files.to_h { |file| [file, File.read(file)] }
      File.delete("#{scratch}/hold")
      assert railgauge(*@arguments).json["complete"]
      assert_equal [2, 3], [before.count { |file, text| File.read(file) == text }, round_files.size]
      assert_empty Dir.children("#{scratch}/tmp")
    end

    def test_resuming_is_refused_once_the_app_has_changed
      held.signal(:KILL)
      write("app/lib/new.rb", "")
      assert_match(/cannot resume run: the app of app changed/, railgauge(*@arguments, status: 2).err)
    end

    def test_a_full_disk_loses_no_round
      command = held
      File.symlink("/dev/full", "#{scratch}/run/workloads/app/.round-003.json.partial")
      File.delete("#{scratch}/hold")
      assert_match(/the disk is full/, finish(command, status: 3).err)
      assert_no_survivor
      assert_equal 2, stored.rounds.size
      assert railgauge(*@arguments).json["complete"]
    end

    def test_a_second_run_waits_and_says_so
      first = held
      second = start("compare", app(folder: "other"), "default", *QUICK, "--out", "second")
      eventually("the notice") { second.err.include?("Waiting for another Railgauge run") }
      refute_path_exists "#{scratch}/second"
      File.delete("#{scratch}/hold")
      [first, second].each { |command| finish(command) }
    end

    private

    def pids = File.exist?("#{notes}/pids") ? File.read("#{notes}/pids").split.map(&:to_i) : []

    def held
      command = start(*@arguments)
      eventually("the third round") { pids.size == 20 || command.status }
      assert_nil command.status, command.err
      command
    end

    def assert_no_survivor = eventually("the servers' end", seconds: 20) { pids.none? { |pid| alive?(pid) } }
  end
end
