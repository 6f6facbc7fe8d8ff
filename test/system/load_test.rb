# frozen_string_literal: true

require "test_helper"

module Railgauge
  class LoadAndCoresTest < Test
    include CommandCase

    # Zlib releases the GVL.
    PARALLEL = <<~RUBY
      require "etc"
      require "zlib"
      NOISE = Random.new(1).bytes(400_000)
      def work = Zlib.deflate(NOISE)
      WAYS = {
        "series" => -> { 2.times { work } },
        "threads" => -> { Array.new(2) { Thread.new { work } }.each(&:join) },
        "children" => -> { Array.new(2) { fork { work && exit! } }.each { |pid| Process.wait(pid) } }
      }
    RUBY

    def test_a_lock_that_only_load_shows_fails_the_gate
      folder = app("ENV['V'] ? LOCK.synchronize { sleep 0.03 } : sleep(0.03); #{OK}", before: "LOCK = Mutex.new")
      done = compare(folder, "default", "env.V=1", *%w[--exactly 4 --actions 20 --warmup 2 --fail-on worse], status: 1)

      verdicts = done.json["verdicts"].to_h { |verdict| verdict.values_at("workload", "verdict") }
      assert_equal "worse", verdicts.fetch("app under load")
      refute_includes %w[equivalent better], verdicts.fetch("app")
      assert_match(/\Aenv.V=1 is worse than default on app under load/, railgauge("report", "run").out)

      locked = stored.rounds_of("app under load").map { |round| round.trial("env.V=1").readings["time"] }
      assert_operator locked.min, :>, 0.1
    end

    def test_only_an_app_that_can_use_several_cores_keeps_them
      need("a second core", System::Pinning.cores.size > 1)
      folder = app("WAYS[ENV['WAY']].call; File.write('#{notes}/cores', Etc.nprocessors); #{OK}", before: PARALLEL)
      cases = {%w[series] => false, %w[threads] => true, %w[children --mode throughput --users 2] => true}

      cases.each do |(way, *load), kept|
        FileUtils.rm_rf("#{scratch}/run")
        variants = ["series", way].map { |name| "env.WAY=#{name},server.threads=1" }
        compare(folder, *variants, *QUICK, *load, *allow_notes)
        assert_equal [[kept, false]], stored.pilots.map { |pilot| [pilot.parallel, pilot.waits] }, way
        assert_equal kept, Integer(File.read("#{notes}/cores")) > 1, way
      end
    end

    def test_workers_are_put_under_load_and_share_the_connections_evenly
      done = compare(app, "default", "server.workers=3", *%w[--exactly 3 --actions 60 --warmup 12])
      assert_equal ["throughput", 12], done.json["workloads"].first.values_at("mode", "users")
      imbalances = stored.rounds.map { |round| round.trial("server.workers=3").diagnostics["connection_imbalance"] }
      assert_equal [1.0] * 3, imbalances
    end
  end
end
