# frozen_string_literal: true

require "test_helper"

module Railgauge
  class DataTest < Test
    include CommandCase
    include SmallRails

    # A trial that began with another's rows would pass the limit.
    COUNTING = <<~RUBY
      sql.execute("INSERT INTO items VALUES (1)")
      raise "stale" if sql.select_value("SELECT count(*) FROM items WHERE n = 1") > 70
    RUBY

    def test_a_sqlite_file_outside_the_app_is_copied_with_what_setup_adds
      original = write("elsewhere/shop.db", "")
      rails(COUNTING, database: "{adapter: sqlite3, database: #{original}}")
      write("shop/make.rb", <<~RUBY)
        require "./config/environment"
        ActiveRecord::Base.connection.execute("CREATE TABLE items (n int)")
      RUBY
      shop_experiment("setup: ruby make.rb")
      done = railgauge("run", "--format", "json")
      assert_equal 2, done.comparison("queries")["variant_value"]
      assert_equal [["shop.db"], ""], [Dir.children("#{scratch}/elsewhere"), File.read(original)]
    end

    def test_reset_runs_before_every_trial_and_a_failure_is_explained
      app("raise 'no reset' unless File.read('fresh') == ENV['RAILGAUGE_VARIANT']; #{OK}", folder: "shop")
      shop_experiment("reset: [[sh, -c, 'printf %s \"$RAILGAUGE_VARIANT\" > fresh']]")
      railgauge("run")
      shop_experiment("setup: \"sh -c 'echo no such table; exit 4'\"")
      assert_match(/railgauge.yml:3: setup of shop failed.*status 4.*no such table/m, railgauge("run", status: 3).err)
    end

    def test_a_database_that_cannot_be_copied_needs_leave
      app(before: "module TinyTds; class Client; end; end; TinyTds::Client.new", folder: "shop")
      shop_experiment("users: 1")
      assert_match(/database \(sqlserver\).*shared_database: true/m, railgauge("run", status: 2).err)
      url = "sqlserver://127.0.0.1:#{System::Ports.free(1).first}/bench"
      shop_experiment("shared_database: true, env: {DATABASE_URL: '#{url}'}")
      assert_equal "isolated", railgauge("run", "--format", "json").json.dig("workloads", 0, "schedule")
    end

    def test_mail_is_not_delivered
      rails(<<~RUBY, config: "require 'mail'", gems: ["mail"])
        Mail.deliver do
          from "a@example.com"
          to "b@example.com"
          body ""
          delivery_method :file, location: "#{scratch}/mail"
        end
      RUBY
      shop_experiment("users: 1", variants: "{a: }")
      railgauge("run")
      refute_path_exists "#{scratch}/mail"
    end

    def test_a_file_cache_is_kept_apart
      assert_cache_is_private(":file_store, '#{scratch}/cache'")
      refute_path_exists "#{scratch}/cache"
    end

    # Nothing listens at the app's own address, so the cache works only if it is redirected.
    def test_redis_is_kept_apart
      need("Redis", System::Executable.find("redis-server"))
      url = "redis://:secret@127.0.0.1:#{System::Ports.free(1).first}/3"
      assert_cache_is_private(":redis_cache_store, {url: '#{url}'}", gems: %w[redis])
    end

    def test_memcached_is_kept_apart
      need("memcached", System::Executable.find("memcached"))
      assert_cache_is_private(":mem_cache_store, '127.0.0.1:#{System::Ports.free(1).first}'", gems: %w[dalli])
    end

    def test_a_shared_cache_is_reached_with_no_allow
      servers = {"Redis" => Datastores::Redis, "memcached" => Datastores::Memcached}.map do |kind, store|
        need(kind, System::Executable.find((kind == "Redis") ? "redis-server" : kind))
        request = ProbeClient::CopyRequest.new(kind:)
        store.new(Workload.builtin("forum"), notify: proc {}).make_copies(request, folders: [scratch], ruby: nil).first
      end
      redis, memcached = servers.each(&:start_trial).flat_map(&:ports)
      rails(<<~RUBY, gems: %w[redis dalli])
        %w[redis dalli].each { |name| require name }
        Redis.new(url: "redis://127.0.0.1:#{redis}").set("reached", "yes")
        Dalli::Client.new("localhost:#{memcached}").set("reached", "yes", 0, raw: true)
      RUBY
      shop_experiment("shared_cache: true", variants: "{a: }")
      railgauge("run", "--out", "run")
      assert_nothing_refused
      [redis, memcached].each do |port|
        assert_match(/yes/, TCPSocket.open("127.0.0.1", port) { _1.write("get reached\r\n") && _1.readpartial(99) })
      end
    ensure
      servers&.each(&:stop_trial)
    end

    private

    # Every variant asks for the same fragments. Each must render them all itself, and must find its own again.
    def assert_cache_is_private(store, gems: [])
      rails(<<~RUBY, config: "config.cache_store = #{store}", gems:)
        key = ($count = $count.to_i + 1).to_s
        fragment = "<%= sleep(0.03) if ENV['SLOW'] %><%= Process.pid %>"
        render inline: "<% cache(key, skip_digest: true) do %>\#{fragment}<% end %>", locals: {key: key}
        raise "not mine" unless Rails.cache.read([:views, key]).to_s.end_with?(Process.pid.to_s)
      RUBY
      shop_experiment("users: 1", variants: "{a: , b: {env: {SLOW: 1}}}")
      done = railgauge("run", "--format", "json")
      assert_equal "interleaved", done.json.dig("workloads", 0, "schedule")
      assert_operator done.comparison("view_time")["variant_value"], :>=, 0.03
    end
  end
end
