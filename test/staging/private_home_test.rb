# frozen_string_literal: true

require "test_helper"

module Railgauge
  class PrivateHomeTest < Test
    def test_a_small_cache_starts_empty_unless_it_holds_the_package_managers_of_corepack
      %w[fonts/index node/corepack/v1/yarn/yarn.js].each { |path| write("home/.cache/#{path}", "") }
      original = ENV["HOME"]
      ENV["HOME"] = "#{scratch}/home"
      Staging::PrivateHome.new(Workload.new(name: "shop", root: scratch, paths: ["/"])).write("#{scratch}/copy")
      assert_equal %w[node], Dir.children("#{scratch}/copy/#{Staging::PrivateHome::PATH}/.cache")
      assert_equal "*\n", File.read("#{scratch}/copy/.railgauge/.gitignore"), "Tailwind would scan the user's home"
    ensure
      ENV["HOME"] = original
    end
  end
end
