# frozen_string_literal: true

require "test_helper"

module Railgauge
  # Sets up and measures new apps of the newest Rails.
  class NewAppTest < Test
    include CommandCase
    include OtherRubies
    include Repository

    RAILS = "8.1.4"
    SKIPPED = %w[
      --skip-bundle --skip-git --skip-test --skip-system-test --skip-dev-gems --skip-rubocop --skip-brakeman
      --skip-bundler-audit --skip-kamal --skip-thruster
    ].freeze
    RUBY_ARGUMENTS = {
      "bundle" => ["-e", Rubies::BundleInstaller::RUN_BUNDLER, "--"],
      "rails" => ["-rbundler/setup", "-e", 'load Gem.bin_path("railties", "rails")', "--"]
    }.freeze
    SOLID = %w[solid_cache:install solid_queue:install solid_cable:install].freeze
    ACTIONS = %w[posts_index posts_show posts_new posts_edit posts_update].freeze
    IGNORED = %w[
      node_modules log tmp storage app/assets/builds/* !app/assets/builds/.keep config/master.key config/database.yml
    ].freeze
    APP = "site/blog"

    # In a subfolder, with a master key and a database.yml that git ignores, and a login that CI's server lacks.
    def test_on_postgresql_with_javascript_from_init_to_the_comment_on_a_pull_request
      need("PostgreSQL", PostgresServer.programs)
      install_yarn
      PostgresServer.open do |own|
        @env = {"PGHOST" => own.folder, "PGPORT" => own.port.to_s, "PGUSER" => "tester"}
        generate_with_javascript
        assert_set_up("/session/new", "--ci")
      end
      @env = {}
      commit_a_pull_request
      git_in(".", "clone", "--depth", "2", "file://#{scratch}/site", "clone")
      PostgresServer.open { |service| MockGithub.open { |github| assert_commented(service, github) } }
    end

    def test_on_sqlite_with_devise
      generate(%w[--javascript importmap], gems: %w[devise], tasks: %w[importmap:install])
      [%w[generate devise:install], %w[generate devise User], %w[db:migrate]].each { |words| rails(*words) }
      edit("app/controllers/posts_controller.rb", /$/, "\n  before_action :authenticate_user!")
      assert_set_up("/users/sign_in")
    end

    private

    def interpreter = @interpreter ||= Rubies::Interpreter.for(Variant.new(name: "new", ruby: ruby("3.3")))

    def app_folder = "#{scratch}/#{APP}"

    # Where Railgauge finds the app's Ruby, and the app its Yarn.
    def path = [ENV["PATH"], File.dirname(interpreter.executable), "#{scratch}/yarn/node_modules/.bin"].join(":")

    def install_yarn
      npm = need("npm", System::Executable.find("npm"))
      output, status = Open3.capture2e(npm, "install", "--no-audit", "--prefix", "#{scratch}/yarn", "yarn@1.22.22")
      assert status.success?, output
    end

    # Gems go where Railgauge keeps them, so that they are compiled once.
    def run_in(folder, program, *arguments)
      env = {
        "BUNDLE_PATH" => System::Cache.path("gems", "#{interpreter.version}-#{interpreter.fingerprint}"),
        "BUNDLE_GEMFILE" => "#{folder}/Gemfile",
        "PATH" => "#{Rubies::CompilerLinks.path_for(interpreter.config, interpreter.env["PATH"])}:#{path}",
        "MAKEFLAGS" => "-j2"
      }.merge(@env.to_h)
      command = interpreter.command(*RUBY_ARGUMENTS.fetch(program), *arguments, env:, chdir: folder)
      outcome = System::Child.capture(command, timeout_seconds: PATIENCE_SECONDS)
      assert outcome.success, outcome.tail(30)
    end

    def rails(*words) = run_in(app_folder, "rails", *words)

    def edit(file, old, new)
      text = File.read("#{app_folder}/#{file}")
      assert_match old, text
      write("#{APP}/#{file}", text.sub(old, new))
    end

    def generate(options, gems:, tasks:)
      write("Gemfile", "source 'https://rubygems.org'\ngem 'rails', '#{RAILS}'\n")
      run_in(scratch, "bundle", "install")
      run_in(scratch, "rails", "new", APP, *SKIPPED, *options)
      edit("Gemfile", /^gem "rails".*/, [%(gem "rails", "#{RAILS}"), *gems.map { |name| %(gem "#{name}") }].join("\n"))
      run_in(app_folder, "bundle", "install")
      rails(*tasks, *SOLID)
      rails("generate", "scaffold", "Post", "title:string", "body:text")
    end

    def generate_with_javascript
      options = %w[--database postgresql --javascript esbuild --css sass]
      generate(options, gems: [], tasks: %w[javascript:install:esbuild css:install:sass])
      rails("generate", "authentication")
      rails("db:prepare")
      edit("config/environments/production.rb", /configure do$/, "configure do\n  config.require_master_key = true")
      FileUtils.cp("#{app_folder}/config/database.yml", "#{app_folder}/config/database.yml.sample")
      write("#{APP}/.gitignore", IGNORED.join("\n"))
      commit_all("site")
    end

    def assert_set_up(sign_in, *options)
      before = contents(app_folder)
      done = railgauge("init", APP, *options, env: @env.to_h.merge("PATH" => path))
      assert_includes done.err, "Signing in at #{sign_in}"
      assert_equal ACTIONS, done.out.scan(/^  ok +(\w+)/).flatten
      assert_includes done.out, "fenced every process"
      refute_match(/refused/i, done.out)
      assert_equal before, contents(app_folder).reject { |file, _| file.start_with?("railgauge") }
    end

    # It saves a query, and adds a script that only its own revision can build.
    def commit_a_pull_request
      edit("railgauge.yml", /^margin: .*/, "margin: 90%\nrounds: {exactly: 2}")
      edit("railgauge.yml", /^    app: \.$/, "    app: .\n    mode: latency\n    actions: 10\n    warmup: 2")
      edit("app/controllers/posts_controller.rb", /^  def index$/, "  def index\n    Post.count")
      commit_all("site")
      edit("app/controllers/posts_controller.rb", /^    Post.count\n/, "")
      write("#{APP}/app/javascript/sorting.js", "console.log('sorted')\n")
      edit("app/views/posts/index.html.erb", /\z/, %(<%= javascript_include_tag "sorting" %>\n))
      commit_all("site")
    end

    def assert_commented(service, github)
      service.query("CREATE ROLE postgres SUPERUSER LOGIN")
      service.query("CREATE DATABASE app OWNER postgres")
      file = "#{scratch}/clone/#{Onboarding::Workflow::PATH}"
      assert system(need("actionlint", System::Executable.find("actionlint")), file)
      env = github.env.merge("PATH" => path, "RAILGAUGE_LOCK" => "#{scratch}/lock")
      workflow = File.read(file).gsub("127.0.0.1:5432/", "127.0.0.1:#{service.port}/")
      runner = GithubRunner.new(workflow, workspace: "#{scratch}/clone", folder: "#{scratch}/runner", env:)

      compared = runner.run("compare", github.context)
      assert_equal "success", compared.result, compared.log
      assert_match(/apt-get install .*libvips.* postgresql-client-17/, compared.log)
      refute_includes compared.log, "Going on without"
      assert_nothing_refused("runner/railgauge")
      assert_equal "success", runner.run("comment", github.context(compared)).result
      comment = github.comments.fetch(0).fetch(:body)
      assert_match(/Railgauge: different.*posts_index, from 1 to 0 times, at `app.controllers.posts_/m, comment)
      assert_match(%r{^\+.*/assets/sorting-}, comment)
      assert_rate_limit_is_named(service)
    end

    def assert_rate_limit_is_named(service)
      edit("railgauge/scenario.rb", /198\.18\.[^"]*/, "198.18.0.1")
      options = ["--users", "11", "--database-server", service.url("app")]
      limited = compare(APP, "default", *options, env: {"PATH" => path}, status: 3)
      assert_match(/sign_in, user 11.*rate limiter turned/m, limited.err)
    end
  end
end
