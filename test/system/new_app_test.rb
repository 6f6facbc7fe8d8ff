# frozen_string_literal: true

require "test_helper"

module Railgauge
  # Sets up and measures untouched apps of the newest Rails.
  class NewAppTest < Test
    include CommandCase
    include OtherRubies

    RAILS = "8.1.4"
    SKIPPED = %w[
      --skip-bundle --skip-git --skip-test --skip-system-test --skip-dev-gems --skip-rubocop --skip-brakeman
      --skip-bundler-audit --skip-kamal --skip-thruster
    ].freeze
    RUBY_ARGUMENTS = {
      "bundle" => ["-e", Rubies::BundleInstaller::RUN_BUNDLER, "--"],
      "rails" => ["-rbundler/setup", "-e", 'load Gem.bin_path("railties", "rails")', "--"]
    }.freeze

    def test_with_its_generated_authentication
      generate(["rails", "generate", "authentication"])
      assert_measured("/session/new")
      scenario = "#{scratch}/blog/railgauge/scenario.rb"
      File.write(scenario, File.read(scenario).sub(/198\.18\.[^"]*/, "198.18.0.1"))
      limited = compare("blog", "default", "--users", "11", status: 3)
      assert_match(/sign_in, user 11.*rate limiter turned/m, limited.err)
    end

    def test_with_devise
      generate(%w[bundle add devise], %w[rails generate devise:install], %w[rails generate devise User])
      controller = "#{scratch}/blog/app/controllers/posts_controller.rb"
      File.write(controller, File.read(controller).sub(/$/, "\n  before_action :authenticate_user!"))
      assert_measured("/users/sign_in")
    end

    private

    def interpreter = @interpreter ||= Rubies::Interpreter.for(Variant.new(name: "new", ruby: ruby("3.3")))

    # Gems go where Railgauge keeps them, so that they are compiled once.
    def run_in(folder, program, *arguments)
      env = {
        "BUNDLE_PATH" => System::Cache.path("gems", "#{interpreter.version}-#{interpreter.fingerprint}"),
        "BUNDLE_GEMFILE" => "#{folder}/Gemfile",
        "PATH" => Rubies::CompilerLinks.path_for(interpreter.config, interpreter.env["PATH"]),
        "MAKEFLAGS" => "-j2"
      }
      command = interpreter.command(*RUBY_ARGUMENTS.fetch(program), *arguments, env:, chdir: folder)
      outcome = System::Child.capture(command, timeout_seconds: PATIENCE_SECONDS)
      assert outcome.success, outcome.tail(30)
    end

    def generate(*commands)
      write("Gemfile", "source 'https://rubygems.org'\ngem 'rails', '#{RAILS}'\n")
      run_in(scratch, "bundle", "install")
      run_in(scratch, "rails", "new", "blog", *SKIPPED)
      blog = "#{scratch}/blog"
      gemfile = "#{blog}/Gemfile"
      File.write(gemfile, File.read(gemfile).sub(/^gem "rails".*/, "gem \"rails\", \"#{RAILS}\""))
      steps = [
        %w[bundle install],
        %w[rails importmap:install solid_cache:install solid_queue:install solid_cable:install],
        %w[rails generate scaffold Post title:string body:text]
      ]
      [*steps, *commands, %w[rails db:migrate]].each { |words| run_in(blog, *words) }
    end

    def assert_measured(sign_in)
      before = contents("#{scratch}/blog")
      done = railgauge("init", "blog", "--ruby", interpreter.executable)
      assert_includes done.err, "Signing in at #{sign_in}"
      assert_equal %w[posts_index posts_show posts_new posts_edit posts_update], done.out.scan(/^  ok +(\w+)/).flatten
      compared = railgauge("compare", "blog", "jit=off", "jit=yjit", *QUICK, "--out", "jits", "--format", "json")
      assert_operator compared.comparison("queries")["variant_value"], :>=, 2
      assert_nothing_refused("jits")
      assert_equal before, contents("#{scratch}/blog").reject { |path, _| path.start_with?("railgauge") }
    end
  end
end
