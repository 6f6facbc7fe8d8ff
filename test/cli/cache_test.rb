# frozen_string_literal: true

require "test_helper"

module Railgauge
  class CacheTest < Test
    include CommandCase

    def test_it_shows_sizes_and_clears_only_its_own
      sizes = {"gems/a/b.rb" => 1000, "builds/c" => 50, "remote/d" => 7, "../other/e" => 1}
      sizes.each { |path, size| write("cache/railgauge/#{path}", "x" * size) }
      File.symlink("#{scratch}/cache/other", "#{scratch}/cache/railgauge/gems/link")

      assert_equal({"builds" => 50, "gems" => 1000, "remote" => 7}, cache("--format", "json").json["parts"])
      assert_match(/did you mean `builds`/i, cache("clear", "build", status: 2).err)
      assert_match(/no part/, cache("clear", "../other", status: 2).err)
      assert_includes cache("clear", "builds").out, "is rid of 50.0 B"

      cache("clear")
      assert_equal %w[other/e railgauge/remote/d], files_under("#{scratch}/cache")
    end

    def test_it_shows_the_limit_and_what_counts_toward_it
      {"gems/a" => 1000, "rows/b/data" => 30}.each { |path, size| write("cache/railgauge/#{path}", "x" * size) }
      env = {"XDG_CACHE_HOME" => "#{scratch}/cache", "RAILGAUGE_CACHE_LIMIT" => "500MB"}
      assert_includes railgauge("cache", env:).out, "hold 30.0 B of their limit of 500 MB."
    end

    def test_every_part_is_described
      sources = Dir.glob("#{ROOT}/lib/**/*.rb").map { |file| File.read(file, encoding: "UTF-8") }
      used = sources.join.scan(/Cache\.path\("(\w+)"/).flatten
      assert_equal (used | ["remote"] | System::Caching::Shelf::PARTS).sort, System::Cache::PARTS.keys
    end

    # The pause falls where Digest has named its class, but not yet filled it.
    def test_threads_may_ask_for_their_first_keys_at_once
      script = <<~RUBY
        require "digest"
        Digest::Base.define_singleton_method(:inherited) { |_| sleep(0.05) }
        cache = Railgauge::System::Cache
        puts Array.new(4) { Thread.new { cache.key("same") } }.map(&:value)
      RUBY
      ruby = start("-I#{ROOT}/lib", "-rrailgauge", "-e", script, command: [RbConfig.ruby], env: {"RUBYOPT" => nil})
      keys = finish(ruby).out.split
      assert_equal [System::Cache.key("same")] * 4, keys
    end

    private

    def cache(*words, status: 0) = railgauge("cache", *words, env: {"XDG_CACHE_HOME" => "#{scratch}/cache"}, status:)

    def files_under(folder) = Dir.glob("*/**/*", base: folder).select { |path| File.file?(File.join(folder, path)) }
  end
end
