# frozen_string_literal: true

require "open3"
require "rubygems/package"
require "test_helper"

module Railgauge
  class WorkflowTest < Test
    include Repository

    def setup = git_in(".", "init", "-b", "trunk")

    def test_it_installs_this_very_code_and_compares_with_the_first_parent
      write(".gitignore", "*.gem\n")
      write(".github/railgauge/railgauge-0.0.1.gem", "")
      workflow, gem = Onboarding::Workflow.new(scratch, force: false).write
      @text = File.read(File.join(scratch, workflow))
      assert_includes text, %(gem install --no-document "$GITHUB_WORKSPACE/#{gem}")
      assert_includes text, "name=base,ref=HEAD^1"

      package = Gem::Package.new(File.join(scratch, gem))
      assert_equal "railgauge-#{VERSION}", package.spec.full_name
      assert_empty %w[exe/railgauge probe/probe.rb railgauge.gemspec] - package.contents
      assert_equal [gem], git_in(".", "ls-files", "--others", "--exclude-standard").split.grep(/\.gem\z/)
    end

    def test_only_the_job_that_runs_none_of_the_code_may_write
      app
      permissions = parsed.fetch("jobs").transform_values { |job| job["permissions"] }
      assert_equal({"compare" => {"contents" => "read"}, "comment" => {"pull-requests" => "write"}}, permissions)
      assert_equal [nil], parsed.dig("jobs", "comment", "steps").map { |step| step["uses"] }
      assert_equal false, inputs("actions/checkout")["persist-credentials"]
      refute_match(/secrets\.|github\.token/, JSON.generate(job))
      # YAML reads the key `on` as true.
      assert_equal ["trunk"], parsed.dig(true, "push", "branches")
      assert_equal [nil, nil], [job["services"], inputs("actions/setup-node")]
    end

    def test_postgresql_is_the_apps_own_version_with_its_extension_and_as_new_a_client
      app("postgresql:///shop?username=ann", gems: %w[pg sidekiq dalli ruby-vips])
      write("compose.yaml", "db:\n  # image: postgres:9\n  image: postgres:18.1-alpine\n")
      assert_equal "postgres:18.1-alpine", job.dig("services", "database", "image")
      assert_match(/pgdg.*libpq-dev libvips\S+ memcached redis-server postgresql-client-18$/m, script)
      refute_includes text, "ann"

      write("shop/db/schema.rb", 'enable_extension "vector"')
      assert_equal "pgvector/pgvector:pg17", job.dig("services", "database", "image")
      write("shop/config/deploy.yml", "image: 'pgvector/pgvector:0.8.0-pg15'")
      assert_match(/ postgresql-client$/, script)
      refute_includes script, "pgdg"
      before_saving = job["steps"].take_while { |step| !step["uses"]&.start_with?("actions/cache/save") }
      assert_equal "rm -rf ~/.cache/railgauge/setup ~/.cache/railgauge/rows", before_saving.last["run"]
    end

    def test_mysql_keeps_the_apps_driver_and_an_app_without_a_url_goes_by_its_gems
      app("trilogy://ann@localhost/shop")
      assert_equal "mysql:8.4", job.dig("services", "database", "image")
      assert_includes text, 'DATABASE_URL: "trilogy://root@127.0.0.1:3306/app"'
      write(".github/workflows/test.yml", "image: mariadb:11")
      assert_includes job.dig("services", "database", "options"), "mariadb-admin ping"
      app(gems: %w[mysql2])
      assert_includes text, "mysql2://root@"
      app(gems: %w[mysql2 sqlite3])
      assert_nil job["services"]
    end

    def test_javascript_is_installed_by_the_apps_package_manager_also_in_a_workspace
      app
      write("shop/package.json", "{}")
      assert_includes script, "npm install --no-package-lock"
      write(".nvmrc", "22")
      write("pnpm-lock.yaml", "")
      install = job["steps"].find { |step| step["run"]&.include?("pnpm install --frozen-lockfile") }
      assert_equal [".", ".nvmrc"], [install["working-directory"], inputs("actions/setup-node")["node-version-file"]]
      commands = {"package-lock.json" => "npm ci", "yarn.lock" => "yarn install --frozen", "bun.lock" => "bun install"}
      commands.each do |lock, command|
        write("shop/#{lock}", "")
        assert_includes script, command
      end
      assert_nil inputs("actions/setup-node")
    end

    def test_the_ruby_follows_the_apps_file_unless_the_runner_could_not_use_that
      app
      write("shop/.ruby-version", "ruby-3.4.1\n")
      assert_equal({"ruby-version" => ".ruby-version", "working-directory" => "shop"}, inputs("ruby/setup-ruby"))
      app(ruby: "3.4")
      assert_includes script, "git show HEAD^1:./.ruby-version"
      app
      write("shop/.ruby-version", "\uFEFF3.4.1\r\n".encode("UTF-16LE"))
      assert_equal "3.4.1", inputs("ruby/setup-ruby")["ruby-version"]
      app(ruby: "4.0")
      assert_equal "4.0", inputs("ruby/setup-ruby")["ruby-version"]
      app(ruby: RbConfig.ruby)
      assert_includes script, "name=change,ref=HEAD,ruby=3.4.1"
      app(ruby: "2.7")
      assert_equal %w[2.7 3.4], job["steps"].filter_map { |step| step.dig("with", "ruby-version") }
    end

    def test_ignored_settings_come_from_their_samples_and_nothing_of_them_is_copied
      app("postgresql:///shop", more: {"QUEUE_DATABASE_URL" => "postgresql:///queue"})
      write("shop/.gitignore", "config/database.yml\nconfig/my app.yml\n.env\n*.key\n")
      ["config/database.yml", "config/my app.yml", ".env", "config/master.key"].each { write("shop/#{_1}", "hunter2") }
      write("shop/config/my app.example.yml", "")
      write("shop/app/models/pay.rb", "KEY = Rails.application.credentials.pay")
      written = workflow
      refute_includes written.to_s, "hunter2"
      assert_match(/git ignores \.env,.*no master key/m, written.remarks.join)

      step = job["steps"].find { |candidate| candidate["name"]&.include?("settings") }
      system("bash", "-ec", step["run"], chdir: "#{scratch}/shop", exception: true)
      assert_empty File.read("#{scratch}/shop/config/my app.yml")
      assert_equal %w[primary queue], Psych.safe_load_file("#{scratch}/shop/config/database.yml")["production"].keys
    end

    def test_every_form_passes_actionlint_with_shellcheck
      actionlint, shellcheck = %w[actionlint shellcheck].map do |name|
        System::Executable.find(name) || skip("#{name} is not installed")
      end
      app("postgis://localhost/shop", gems: %w[pg])
      %w[.gitmodules shop/package.json shop/.yarnrc.yml shop/.node-version].each { |path| write(path, "") }
      write("shop/.ruby-version", "3.4.1")
      first = write("first.yml", workflow.to_s)
      app("mysql2://localhost/shop", ruby: "2.7")
      write("shop/bun.lock", "")
      write("shop/config/database.yml", "")
      write(".gitignore", "database.yml")
      write(".gitattributes", "*.png filter=lfs")
      odd = write("odd.yml", Onboarding::Workflow.new(File.dirname(write("it's: ${{ a }}/a", "")), force: false).to_s)
      files = [first, write("second.yml", workflow.to_s), odd]
      output, status = Open3.capture2e(actionlint, "-shellcheck", shellcheck, *files)
      assert status.success?, output
    end

    private

    def app(url = nil, gems: [], ruby: nil, more: {})
      write("shop/config.ru", "")
      write("shop/Gemfile.lock", gems.map { |name| "    #{name} (1.0)\n" }.join)
      workload = {app: ".", paths: ["/"], env: {"DATABASE_URL" => url}.compact.merge(more)}
      write("shop/railgauge.yml", JSON.generate(workloads: {shop: workload}, variants: {deployed: {ruby:}.compact}))
    end

    def workflow = Onboarding::Workflow.new("#{scratch}/shop", force: false)

    def write(*)
      @text = nil
      super
    end

    def text = @text ||= workflow.to_s

    def parsed = Psych.safe_load(text)

    def job = parsed.dig("jobs", "compare")

    def script = job["steps"].filter_map { |step| step["run"] }.join("\n")

    def inputs(action) = job["steps"].reverse.find { |step| step["uses"]&.start_with?(action) }&.fetch("with")
  end
end
