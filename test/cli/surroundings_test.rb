# frozen_string_literal: true

require "test_helper"

module Railgauge
  # The real command, where the locale or the home folder is not the usual one.
  class SurroundingsTest < Test
    include CommandCase

    def test_accents_under_the_c_locale_with_one_write_allowed_and_one_refused
      outside = File.dirname(write("dehôrs/kept", ""))
      # Rack itself cannot read a config.ru with accents under this locale.
      allowed, refused = %w[öpen shüt].map { |name| "#{outside}/#{name}" }
      app(<<~RUBY, folder: "café/shöp")
        File.write(#{allowed.dump}, "x")
        File.write(#{refused.dump}, "x") rescue nil if ENV["V"]
        #{OK}
      RUBY
      write("café/é.yml", <<~YAML)
        rounds: {exactly: 2}
        workloads: {shöp: {app: shöp, paths: /é, actions: 4, warmup: 0, allow: ../dehôrs/öpen}}
        variants: {ä: , ö: {env: {V: é}}}
      YAML
      env = {"LC_ALL" => "C", "LANG" => "C", "TMPDIR" => FileUtils.mkdir_p("#{scratch}/tmpé").first}
      report = railgauge("run", "café/é.yml", "--format", "json", env:).json

      refusals = report.dig("workloads", 0, "refusals").map { |refusal| refusal.values_at("target", "variants") }
      assert_equal ["é", [[refused, ["ö"]]]], [report["name"], refusals]
      assert_equal [true, false], [allowed, refused].map { |path| File.exist?(path) }
    end

    def test_a_home_that_cannot_be_written_names_the_variable_for_another_cache
      env = {"HOME" => File.dirname(write("home/.cache", "")), "XDG_CACHE_HOME" => nil}
      failed = railgauge("compare", app, "default", env:, status: 3)
      assert_match(%r{cache in #{scratch}/home/.cache/railgauge: a file is in the way.*XDG_CACHE_HOME}m, failed.err)
    end
  end
end
