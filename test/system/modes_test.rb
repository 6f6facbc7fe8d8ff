# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ModesTest < Test
    include CommandCase

    LOAD = %w[--mode throughput --exactly 3 --warmup 40].freeze

    def test_more_threads_serve_more_and_every_time_is_kept
      folder = app("sleep(0.02); #{OK}")
      done = compare(folder, "server.threads=1", "server.threads=8", *LOAD, "--users", "8", "--actions", "80")
      first = done.json["comparisons"].first
      assert_equal ["throughput", true, "better", "1/s"], first.values_at("metric", "primary", "verdict", "unit")
      assert_operator done.comparison("throughput")["baseline_value"], :<=, 51
      trials = stored.rounds.flat_map(&:trials)
      assert_equal [[80, 8]], trials.map { |trial| [trial.durations.size, trial.user_seconds.size] }.uniq
      assert_equal [8, true], done.json["workloads"].first.values_at("users", "keep_alive")
    end

    def test_a_rate_that_is_too_high_is_named_and_its_queue_is_counted
      done = compare(app("sleep(0.02); #{OK}"), "server.threads=1", *LOAD, *%w[--rate 200 --users 2 --actions 40])
      assert_includes done.caveats, "rate_not_met"
      assert_operator stored.rounds.first.trials.first.readings["p99"], :>, 0.5
      assert_equal ["p99"], stored.experiment.primary_of("app")
    end

    def test_new_connections_are_really_new
      app("File.write('#{notes}/ports', \"\#{env['puma.socket'].peeraddr[1]}\\n\", mode: 'a'); #{OK}")
      experiment("mode: throughput, keep_alive: false, actions: 60, warmup: 0, users: 3, allow: [#{notes}]")
      assert_match(/3 users · new connections/, railgauge("run").out)
      ports = File.readlines("#{notes}/ports")
      assert_operator ports.uniq.size, :>, ports.size * 0.9
    end

    def test_start_up_is_timed_to_the_first_good_response
      folder = app("sleep(0.3) if ENV['SLOW'] && !$up; $up = true; #{OK}", before: "sleep(0.4) if ENV['SLOW']")
      done = compare(folder, "default", "env.SLOW=1", "--mode", "startup", "--exactly", "3")
      assert done.comparison("startup")["primary"]
      assert_operator done.comparison("startup")["variant_value"], :>, 0.7
    end

    def test_bootsnap_caches_are_kept_for_each_variant_or_cleared
      app(before: <<~RUBY)
        require "fileutils"
        found = Dir.children("tmp/cache/bootsnap").join if Dir.exist?("tmp/cache/bootsnap")
        File.write("#{notes}/found", "\#{ENV["SIDE"]}\#{found} ", mode: "a")
        FileUtils.mkdir_p("tmp/cache/bootsnap/\#{ENV["SIDE"]}")
      RUBY
      variants = "{a: {env: {SIDE: a}}, b: {env: {SIDE: b}}}"
      # The pilot finds no cache, and the check of the work finds the pilot's.
      warm = {"a" => 1, "b" => 1, "aa" => 3, "bb" => 3}
      cold = {"a" => 3, "b" => 3, "aa" => 1, "bb" => 1}
      {"warm" => warm, "cold" => cold}.each do |cache, boots|
        experiment("mode: startup, bootsnap: #{cache}, allow: [#{notes}]", variants:)
        railgauge("run")
        assert_equal boots, File.read("#{notes}/found").split.tally
        File.delete("#{notes}/found")
      end
    end

    def test_seeds_show_whether_the_verdict_holds
      app("sleep(ENV['SLOW'] ? 0.06 : 0.02); #{OK}")
      top = "seeds: [1, 2]\nrounds: {exactly: 4}"
      experiment("mode: latency, actions: 10, warmup: 1", variants: "{a: , b: {env: {SLOW: 1}}}", top:)
      printed = railgauge("run").out
      assert_match(/\AThe verdict on b in time per action on shop is the same under 2 seeds: worse/, printed)
    end

    def test_uploads_gzip_and_chunks_work_with_a_real_rack
      app(<<~RUBY, before: "require 'rack/deflater'; use Rack::Deflater")
        file = Rack::Request.new(env).params.dig("doc", "file")
        parts = [file[:filename], file[:type], file[:tempfile].read.bytes.inspect]
        [200, {"content-type" => "text/plain"}, parts.each]
      RUBY
      write("é 1.png", "\xFF\r\n\0")
      write("s.rb", <<~RUBY)
        Railgauge.scenario do
          action :upload do |user|
            form = {doc: {title: "é", file: user.file("é 1.png")}}
            headers = {"Accept-Encoding" => "gzip"}
            user.post "/", form:, headers:, contains: "é 1.pngimage/png[255, 13, 10, 0]"
          end
        end
      RUBY
      assert compare("app", "default", "--scenario", "s.rb", *QUICK).json["complete"]
    end

    def test_another_server_runs_with_the_probe
      write("app/Gemfile", "source 'https://rubygems.org'\ngem 'rackup', '~> 2.2'\ngem 'webrick'\n")
      app("raise 'not booted' unless $late; #{OK}")
      command = "server.command=bundle exec rackup -E none -o 127.0.0.1 -p $PORT,after_boot=$late = 1"
      done = compare("app", "#{command},jit=off", "#{command},gc.heap_growth_factor=1.2", *QUICK)
      proven = done.setups.map { |setup| [setup.dig("server", "name"), setup["gc"]] }
      assert_equal [["rackup", {}], ["rackup", {"heap_growth_factor" => 1.2}]], proven
      assert_operator done.comparison("allocations")["baseline_value"], :>, 50
    end

    private

    def experiment(settings, variants: "{a: }", top: "rounds: {exactly: 2}")
      write("railgauge.yml", "#{top}\nworkloads:\n  shop: {app: app, paths: /, #{settings}}\nvariants: #{variants}\n")
    end
  end
end
