# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ServersTest < Test
    include CommandCase
    include SmallRails

    def test_init_sets_up_a_forking_server_and_its_workers_are_proved
      write("app/Gemfile", "source 'https://rubygems.org'\ngem 'pitchfork'\n")
      assert_includes railgauge("init", app).err, "under Pitchfork"
      done = compare("app", "jit=off", "gc.heap_growth_factor=1.2", "--mode", "throughput", *QUICK)
      proven = done.setups.map { |setup| [setup.dig("server", "name"), setup["gc"]] }
      assert_equal [["pitchfork", {}], ["pitchfork", {"heap_growth_factor" => 1.2}]], proven
      assert_nothing_refused
    end

    def test_a_master_without_the_app_is_not_taken_for_a_site_without_ssl_and_hosts
      rails("", config: "config.force_ssl = true\nconfig.hosts = %w[shop.example]", gems: ["pitchfork"])
      command = Onboarding::Outline::SERVERS.fetch("pitchfork")
      file = shop_experiment("mode: startup, server: {command: '#{command}'}", variants: "{a: }")
      File.write(file, File.read(file).sub("actions: 10, warmup: 2, ", ""))
      assert railgauge("run", file, "--out", "run", "--format", "json").json["complete"]
    end

    # The app holds up the thread that hands a connection on, until the next one is in the middle of a reply.
    def test_a_kept_connection_loses_no_reply_between_threads
      slow_handover = <<~RUBY
        require "puma/reactor"
        Puma::Reactor.prepend(Module.new { def add(client) = super.tap { sleep 0.004 } })
        Puma::ThreadPool.prepend(Module.new { def <<(client) = super.tap { sleep 0.004 } })
        class SlowHeaders < Hash
          def each(&block) = sleep(0.01) && super
        end
      RUBY
      folder = app('[200, SlowHeaders["content-type" => "text/plain"], ["ok"]]', before: slow_handover)
      done = compare(folder, "default", "--mode", "throughput", "--users", "2", *QUICK)
      assert_equal 0, done.json.dig("workloads", 0, "voided")
    end

    # Its thread would wait 0.2 s for each user who has run out of actions and kept the connection.
    def test_an_old_puma_earns_the_keep_alive_caveat_and_users_hang_up_on_it
      write("app/Gemfile", "source 'https://rubygems.org'\ngem 'puma', '~> 6.4'\n")
      folder = app("File.write('#{notes}/ports', \"\#{env['puma.socket'].peeraddr[1]}\\n\", mode: 'a'); #{OK}")
      done = compare(folder, "default", *%w[--mode throughput --users 4], *QUICK, *allow_notes)

      assert_includes done.caveats, "keep_alive_tail"
      # The last warm-up's two users come back for the timed actions.
      assert_operator File.readlines("#{notes}/ports").last(2 + 10).uniq.size, :>=, 2 + 4
    end
  end
end
