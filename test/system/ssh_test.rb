# frozen_string_literal: true

require "test_helper"

module Railgauge
  class SshTest < Test
    include CommandCase
    include SpreadCase

    def setup
      need("sshd", SshServer.installed?)
      @servers = %w[one two].map do |name|
        SshServer.new(File.join(scratch, name), client: "#{scratch}/client").start
      end
    end

    def teardown
      @servers&.each do |server|
        server.stop
        server.workers.each { |pid| Process.kill(:KILL, pid) }
      end
    end

    def test_two_hosts_share_the_rounds_and_keep_nothing
      done = finish(on_ssh)
      assert_finished done, []
      rounds_by_host = done.json["hosts"].map { |host| host.values_at("name", "rounds") }
      assert_equal @servers.map { |server| [server.address, 3] }.sort, rounds_by_host
      assert_equal "worse", done.comparison["verdict"]
      assert_equal 14, trials
      assert_equal [[], []], remote_folders
    end

    def test_the_hosts_stop_once_the_first_rounds_have_settled_every_workload
      assert_settled_early finish(on_ssh(two_clear_losses))
      assert_equal [[], [[], []]], [@servers.flat_map(&:workers), remote_folders]
    end

    def test_capacity_sizes_the_host_that_it_is_sent_to
      search = %W[capacity #{app("sleep 0.005\n#{OK}")} --p99 20s --workers 0 --threads 2 --out search --format json]
      client_env = {"HOME" => "#{scratch}/client", "SSH_AUTH_SOCK" => nil}
      report = railgauge(*search, "--on", "ssh://#{@servers.first.address}", env: client_env).json
      best = report.fetch("best")
      confirmed = Store::RunFolder.new(Dir.glob("#{scratch}/search/confirm-*").first).read

      assert_includes 1...400, best.fetch("rate")
      assert_includes report.fetch("answer"), " of #{@servers.first.address}, "
      assert_equal [[@servers.first.address]] * 2, [confirmed.rounds.map(&:host_name).uniq, best.fetch("hosts")]
    end

    def test_an_app_and_its_commits_are_sent
      folder = app(OK, folder: "shop")
      git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.com"]
      [%w[init -q], %w[add .], %w[commit -qm one]].each { |words| system(*git, *words, exception: true) }
      app("Array.new(5000) { Object.new }\n#{OK}", folder: "shop")
      write("lib/boot.rb", "")
      file = write("shop/railgauge.yml", <<~YAML)
        rounds: {exactly: 2}
        workloads: {shop: {app: ., paths: [/], actions: 10, warmup: 2}}
        variants: {old: {ref: HEAD}, new: {require: ../lib/boot.rb}}
      YAML
      command = on_ssh(file, hosts: [@servers.first.address])
      eventually("the files to arrive") { command.err.include?("has 1 pilot") || command.status }
      FileUtils.mv("#{scratch}/lib", "#{scratch}/gone")
      assert_in_delta 5000, finish(command).comparison("allocations")["difference"], 100
    end

    # Wide characters send text through the gem that measures it, which only the controller has.
    def test_a_script_with_wide_names_is_sent
      write("bench/fill.rb", "run_benchmark { Array.new(Integer(ENV.fetch('SIZE'))) { Object.new } }")
      file = write("bench/railgauge.yml", <<~YAML)
        rounds: {exactly: 2}
        workloads: {埋める: {script: fill.rb, iterations: 10, warmup: 1}}
        variants: {少: {env: {SIZE: 1000}}, 多: {env: {SIZE: 6000}}}
      YAML
      done = finish(on_ssh(file, hosts: [@servers.first.address]))
      assert_in_delta 5000, done.comparison("allocations")["difference"], 100
    end

    def test_the_work_goes_on_while_the_connection_is_down
      command = under_way { on_ssh }
      before = stored.rounds
      @servers.each(&:stop)
      release
      eventually("the hosts to finish alone") { @servers.all? { |server| server.rounds.size == 3 } }
      @servers.each(&:start)
      assert_finished finish(command), before
      assert_equal 14, trials
    end

    def test_a_killed_controller_attaches_again
      command = under_way { on_ssh }
      command.signal(:KILL)
      eventually("its end") { command.status }
      before = stored.rounds
      again = on_ssh
      release
      assert_finished finish(again), before
      assert_equal 14, trials
    end

    def test_the_others_take_the_rounds_of_a_host_that_died
      write("#{FOLDER}/.env", "MAPS=hunter2-dotenv")
      write("#{FOLDER}/config/master.key", "hunter2-master")
      command = under_way { on_ssh(env: {"RAILGAUGE_SSH_PATIENCE" => "1s"}) }
      before = stored.rounds
      @servers.last.stop
      @servers.last.workers.each { |pid| Process.kill(:KILL, pid) }
      release
      assert_finished finish(command), before
      assert_includes command.err, "Going on with the other hosts: cannot reach #{@servers.last.address}"
      assert_includes command.err, "Keys stay on this machine: .env, config/master.key."

      kept, left = remote_folders
      assert_empty kept
      assert_includes command.err, "#{@servers.last.address} may still have the experiment's files in ~/#{left.first},"
      leftovers = contents(File.join(@servers.last.home, left.first))
      assert_empty leftovers.select { |_path, text| text && text.include?("hunter2") }.keys
    end

    def test_keys_travel_on_request
      write("bench/.env", "MAPS=hunter2-dotenv")
      file = write("bench/railgauge.yml", <<~YAML)
        rounds: {exactly: 2}
        workloads: {read: {command: cat .env, iterations: 1}}
        variants: {one: }
      YAML
      done = finish(on_ssh(file, "--send-keys", hosts: [@servers.first.address]))
      assert_includes done.err, "Your keys go to ~/.cache/railgauge/remote/"
      assert_equal "MAPS=[redacted]", File.read("#{scratch}/run/workloads/read/logs/one.log")
      assert_equal [[], []], remote_folders
    end

    def test_with_no_host_in_reach_it_stops_and_loses_nothing
      command = under_way { on_ssh(env: {"RAILGAUGE_SSH_PATIENCE" => "1s"}) }
      @servers.each(&:stop)
      assert_match(/cannot reach.*attaches again/m, finish(command, status: 3).err)
      before = stored.rounds
      release
      @servers.each(&:start)
      assert_finished finish(on_ssh), before
      assert_equal 14, trials
    end

    def test_ctrl_c_stops_the_workers
      command = under_way { on_ssh }
      command.signal(:INT)
      finish(command, status: 130)
      assert_empty @servers.flat_map(&:workers)
      assert_equal [[], []], remote_folders
      before = stored.rounds
      release
      assert_finished finish(on_ssh), before
    end

    def test_the_end_of_the_budget_stops_the_workers_and_gives_a_report
      File.write("#{notes}/hold", "")
      stopped = finish(on_ssh(experiment, "--budget", "12s"))
      assert_includes stopped.json["caveats"].map { |caveat| caveat["code"] }, "budget_spent"
      assert_equal [[], [[], []]], [@servers.flat_map(&:workers), remote_folders]
      before = stored.rounds
      release
      assert_finished finish(on_ssh), before
    end

    def test_an_unknown_or_changed_host_key_is_refused_before_anything_is_sent
      known = "#{scratch}/client/.ssh/known_hosts"
      one, two = File.readlines(known)
      write("client/.ssh/config", "StrictHostKeyChecking no\n")
      [one, one + one.sub(/\S+/, two[/\S+/])].each do |text|
        File.write(known, text)
        refused = finish(on_ssh, status: 2)
        assert_includes refused.err, "the host key of #{@servers.last.address} cannot be verified"
      end
      assert_equal [[], []], remote_folders
    end

    def test_a_file_larger_than_the_connections_window_travels_whole_both_ways
      bytes = Random.new(1).bytes(9_000_000)
      trip = write("trip.rb", <<~RUBY)
        require "#{ROOT}/bin/bootstrap"
        Bootstrap.setup(without: %w[lint test])
        require "railgauge"
        connection = Railgauge::Executors::SshConnection.new(ARGV[0])
        connection.upload($stdin.binmode, "big")
        print connection.download("big")
      RUBY
      options = {command: [RbConfig.ruby, trip], env: {"HOME" => "#{scratch}/client"}, in: write("big", bytes)}
      assert bytes == railgauge(@servers.first.address, **options).out.b
    end

    def test_a_host_without_ruby_says_so
      File.write("#{@servers.first.home}/.profile", "PATH=/nowhere\n")
      assert_match(/ended without a result.*ruby: not found/m, finish(on_ssh, status: 3).err)
    end

    private

    def on_ssh(file = experiment, *options, hosts: @servers.map(&:address), env: {})
      client_env = {"HOME" => "#{scratch}/client", "SSH_AUTH_SOCK" => nil}
      *words, _made_up_hosts = Manual.step("railgauge run --on ssh").arguments
      target = "ssh://#{hosts.join(",")}"
      start(*words, target, file, "--out", "run", "--format", "json", *options, env: client_env.merge(env))
    end

    def remote_folders
      @servers.map { |server| Dir.glob(".cache/railgauge/remote/*", base: server.home) }
    end
  end
end
