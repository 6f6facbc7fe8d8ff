# frozen_string_literal: true

require "tempfile"
require "test_helper"

module Railgauge
  # Small Ruby programs under a real warden, with no probe in them.
  class WardenTest < Test
    def setup
      skip("the kernel cannot fence: #{Fence::Guard.kernel_problem}") if Fence::Guard.kernel_problem
      @user = UserThings.new("#{scratch}/user")
      FileUtils.mkdir_p("#{scratch}/slot/tmp")
    end

    def teardown
      @warden&.stop
      @user&.close
    end

    def test_it_tells_how_and_when_a_program_ended
      ending = run_ruby("sleep 0.05; exit 4")
      assert_equal "exited with status 4", ending.to_s
      assert_operator ending.at - @warden.started_at, :>=, 0.05
      assert_predicate ending.cpu_seconds, :positive?
      assert_equal "was killed by SIGTERM", run_ruby("Process.kill(:TERM, $$); sleep").to_s
    end

    def test_a_program_that_cannot_start_gives_the_systems_error
      assert_raises(Errno::ENOENT) { start(["#{scratch}/missing"]) }
    end

    def test_writes_are_refused_whether_or_not_they_are_watched_but_named_only_then
      [false, true].each do |watch_writes|
        refute_predicate run_ruby("File.write('#{@user.folder}/file', '')", watch_writes:), :success?
        assert_equal watch_writes ? ["#{@user.folder}/file"] : [], @channel.events.refusals.map(&:target)
      end
      refute_predicate @user, :reached?
    end

    def test_a_hard_link_to_a_users_file_fails_as_across_disks_so_that_programs_copy
      [false, true].each do |watch_writes|
        assert_predicate run_ruby(<<~RUBY, watch_writes:), :success?
          begin
            File.link("#{@user.folder}/file", "linked")
            abort
          rescue Errno::EXDEV
            File.write("copy", "")
            File.link("copy", "own-#{watch_writes}")
          end
        RUBY
        assert_empty @channel.events.refusals
      end
    end

    def test_allow_opens_a_file_that_does_not_exist_yet_and_not_its_neighbours
      program = "File.write('#{@user.folder}/new', ''); File.write('#{@user.folder}/file', '')"
      run_ruby(program, allow: ["#{@user.folder}/new"])
      assert_path_exists "#{@user.folder}/new"
      assert_equal "the user's", File.read("#{@user.folder}/file")
    end

    def test_allow_opens_a_port_of_one_host
      other = @user.port_on_other_host
      program = "TCPSocket.new('127.0.0.1', #{@user.port}); TCPSocket.new('127.0.0.2', #{other})"
      run_ruby("require 'socket'; #{program}", allow: ["localhost:#{@user.port}", "localhost:#{other}"])
      assert_equal ["a connection to 127.0.0.2:#{other}"], @channel.events.refusals.map(&:deed)
      assert_predicate @user, :reached?
    end

    def test_a_program_may_talk_to_itself
      assert_predicate run_ruby(<<~RUBY), :success?
        require "socket"
        server = TCPServer.new("127.0.0.1", 0)
        TCPSocket.new("127.0.0.1", server.addr[1])
        ["own.socket", "\\0railgauge-test-\#{$$}"].each do |name|
          listener = UNIXServer.new(name)
          UNIXSocket.new(name)
          listener.close
        end
      RUBY
    end

    def test_what_a_run_adds_to_the_shared_temporary_folder_is_removed_and_an_old_log_is_spared
      Tempfile.create(%w[railgauge-test .log], "/tmp") do |old_log|
        added = "#{old_log.path}.cache"
        program = <<~RUBY
          Dir.mkdir('#{added}')
          File.write('#{added}/entry', '')
          File.write('#{old_log.path}', 'x', mode: 'a')
        RUBY
        assert_predicate run_ruby(program, watch_writes: true), :success?
        assert_predicate @channel.events, :used_shared_temp?
        assert_equal [0, "x"], [old_log.size, File.read("#{scratch}/slot/tmp/#{File.basename(old_log.path)}")]

        @warden.stop
        Fence::TempLedger.new("#{scratch}/slot").remove_entries
        refute_path_exists added
        assert_path_exists old_log.path
      end
    end

    def test_a_name_that_the_run_has_given_up_is_not_removed_later
      name = "/tmp/#{File.basename(scratch)}.lock"
      run_ruby("File.write('#{name}', ''); File.delete('#{name}')", watch_writes: true)
      @warden.stop
      File.write(name, "somebody else's")
      Fence::TempLedger.new("#{scratch}/slot").remove_entries
      assert_equal 1, File.delete(name)
    end

    def test_a_daemon_counts_as_the_programs_and_ends_with_it
      run_ruby("IO.pipe { |ready, done| fork { Process.daemon(true); done.puts($$); sleep 200 }; print ready.gets }")
      daemon = Integer(File.read(log))
      assert_includes @warden.tree.pids, daemon
      @warden.stop
      assert_raises(Errno::ESRCH) { Process.kill(0, daemon) }
    end

    def test_a_program_that_prints_without_end_is_stopped
      assert_equal "was killed by SIGKILL", run_ruby("loop { $stdout.write('x' * 100_000) }").to_s
      assert_predicate @channel.events, :flooded?
      @warden.stop
      assert_operator File.size(log), :<, 64 * 1024 * 1024
    end

    private

    def log = "#{scratch}/slot/log"

    def run_ruby(program, **options)
      start([RbConfig.ruby, "--disable-gems", "-e", program], **options)
      @warden.ending(wait_seconds: 60.0)
    end

    def start(argv, allow: [], watch_writes: false)
      @warden&.stop
      folder = "#{scratch}/slot"
      workload = Workload.command("test", argv, root: folder, bundled: false).with(allow:)
      own = ProbeClient::ProbeSettings.of({"temporary_folder" => "#{folder}/tmp", "capped_logs" => [log]})
      settings = Fence::Permits.new(workload, folder:).settings(watch_writes:) + own
      @channel = ProbeClient::Channel.new("#{folder}/probe", settings)
      command = System::Command.new(argv:, env: {}, chdir: folder)
      @warden = Fence::Warden.new(ProbeClient::ProbedCommand.new(command:, channel: @channel), log:)
    end
  end
end
