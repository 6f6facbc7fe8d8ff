# frozen_string_literal: true

require "test_helper"

module Railgauge
  class GemBlameTest < Test
    include CommandCase
    include Repository

    NAMES = %w[alpha beta gamma delta].freeze

    def test_the_gem_that_an_upgrade_made_slow_is_named_with_the_one_that_it_needs
      write("app/bench.rb", "Bundler.require\nrun_benchmark { #{NAMES.map(&:capitalize).join(".work + ")}.work }\n")
      {"main" => "1.0", "upgrade" => "2.0"}.each { |branch, version| git_in("app", "branch", branch, lock_all(version)) }
      before = contents("#{scratch}/app")
      write("railgauge.yml", <<~YAML)
        margin: 20%
        workloads: {work: {script: app/bench.rb, dir: app, iterations: 10, warmup: 2}}
        variants: {plain: }
      YAML
      arguments = Manual.step("railgauge bisect main upgrade").arguments
      found = railgauge(*arguments, "--out", "out", "--format", "json").json
      assert_equal "found", found["outcome"]
      gems = found["gems"].map { |gem| [gem["name"], gem["from"][0, 3], gem["to"][0, 3], gem["companion"]] }
      assert_equal [["beta", "1.0", "2.0", true], ["gamma", "1.0", "2.0", false]], gems
      assert_equal before, contents("#{scratch}/app")
      assert_empty Dir.glob("#{scratch}/out/**/*.patch")
    end

    private

    # Each gem has a repository of its own, so that no gem server is needed.
    def lock_all(version)
      lines = NAMES.map { |name| %(gem "#{name}", git: "#{scratch}/#{name}", ref: "#{release(name, version)}"\n) }
      write("app/Gemfile", lines.join)
      FileUtils.rm_f("#{scratch}/app/Gemfile.lock")
      Rubies::BundleInstaller.new(Rubies::Interpreter.for(Variant.new(name: "plain")), "#{scratch}/app/Gemfile").call {}
      commit_all("app")
    end

    def release(name, version)
      seconds = (name == "gamma" && version == "2.0") ? 0.04 : 0.002
      write("#{name}/lib/#{name}.rb", "module #{name.capitalize}\n  def self.work = sleep(#{seconds})\nend\n")
      write("#{name}/#{name}.gemspec", <<~RUBY)
        Gem::Specification.new("#{name}", "#{version}") do |spec|
          spec.summary = "A gem"
          spec.authors = ["Railgauge"]
          #{%(spec.add_dependency "beta", ">= #{version}") if name == "gamma"}
        end
      RUBY
      commit_all(name)
    end
  end
end
