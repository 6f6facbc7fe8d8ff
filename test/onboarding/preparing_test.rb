# frozen_string_literal: true

require "test_helper"
require "yaml"

module Railgauge
  # What `init` settles before any long step.
  class PreparingTest < Test
    FakeCatalog = Struct.new(:all) do
      def choose(name, _variant) = all.select { |listing| listing.matches?(name) }.max_by(&:numbers)
    end

    def setup
      %w[config.ru config/application.rb config/environment.rb db/schema.rb].each { |path| write(path, "") }
    end

    def test_the_apps_ruby_is_named_by_its_version_and_never_by_a_path
      {
        [".ruby-version", "4.0.0\n"] => "4.0",
        [".ruby-version", "\uFEFFruby-3.4.1\r\n"] => "3.4.1",
        [".tool-versions", "nodejs 22\nruby 3.4.8\n"] => "3.4",
        ["Gemfile", "ruby '>= 3.9'"] => "4.0",
        [".ruby-version", RUBY_VERSION] => nil
      }.each do |(file, text), name|
        path = write(file, text)
        assert_equal [name], [app_ruby.name(given: nil)], text
        File.delete(path)
      end
      assert_equal "4.0", app_ruby.name(given: "#{scratch}/rubies/4.0.6")
    end

    def test_a_ruby_that_is_not_installed_is_named_with_its_command
      write(".ruby-version", "2.9.1")
      assert_match(/rubies install 2\.9`/, assert_raises(InputError) { app_ruby.name(given: nil) }.hint)
    end

    def test_all_that_is_missing_is_said_at_once
      write("config/database.yml.sample", "")
      write("config/environments/production.rb", "  config.require_master_key = true\n")
      error = assert_raises(InputError) { Onboarding::Prerequisites.new(outline).check {} }
      assert_match(%r{cp config/database.yml.sample config/database.yml.*master\.key}m, error.message)

      %w[config/database.yml config/master.key].each { |path| write(path, "") }
      assert_nil Onboarding::Prerequisites.new(outline).check { |warning| flunk warning }
    end

    def test_javascript_packages_that_are_not_installed_are_named_with_their_command
      {"config/database.yml" => "", "Gemfile" => %(gem "jsbundling-rails"), "pnpm-lock.yaml" => "",
       "package.json" => %({"devDependencies": {"esbuild": "*"}})}.each { |path, text| write(path, text) }
      assert_includes missing, "run `pnpm install`"

      write("node_modules/esbuild/package.json", "")
      refute_includes missing, "packages"
    end

    def test_only_a_missing_credential_of_an_outside_service_gets_a_made_up_value
      settings = Onboarding::Settings.found_in(outline, ruby: nil, notify: ->(_) {})
      made_up = %w[ENCRYPTION_PRIMARY_KEY SES_SMTP_USERNAME AWS_ACCESS_KEY_ID]
      names = [*made_up, *made_up, "RAILS_MASTER_KEY", "SHOP_DATABASE_PASSWORD", "PG_PASSWORD", "APP_HOST", "KEY_COUNT"]
      errors = names.map { |name| MeasureError.new(%(`ruby` exited with 1 (KeyError: key not found: "#{name}"))) }
      variables = errors.map { |error| Onboarding::MissingVariable.behind(error) }

      assert_equal made_up, variables.select { |variable| settings.stand_in_for(variable) }.map(&:name)
      assert_equal made_up, YAML.safe_load(settings.to_yaml)["workloads"].values.first["env"].keys
      assert_includes settings.remarks.join, made_up.join(", ")
      assert_match(/KEY_COUNT .* export it/, variables.last.explain(errors.last).hint)
      assert_nil Onboarding::MissingVariable.behind(MeasureError.new("(KeyError: key not found: :price)"))
    end

    def test_a_database_server_that_is_down_is_a_warning
      server = TCPServer.new("127.0.0.1", 0)
      write("config/database.yml", <<~YAML)
        default: &default
          adapter: postgresql
          pool: <%= ENV.fetch("RAILS_MAX_THREADS") { 5 } %>
        development: {<<: *default, port: #{server.addr[1]}}
        production:
          primary: {<<: *default, host: db.example}
      YAML
      assert_nil Onboarding::Databases::Forecast.new(outline).warning
      server.close
      assert_match(/Production uses postgresql, and no server/, Onboarding::Databases::Forecast.new(outline).warning)
    end

    def test_a_draft_is_replaced_but_a_finished_file_is_the_users
      Onboarding::Files.new(scratch, force: false).draft("railgauge/scenario.rb", "draft")
      write("railgauge.yml", "scenario: railgauge/scenario.rb")
      refute Onboarding::Files.complete_in?(scratch)

      files = Onboarding::Files.new(scratch, force: false)
      %w[railgauge.yml railgauge/scenario.rb].each { |path| files.write(path, "new") }
      assert_equal ["railgauge/scenario.rb"], files.written
      assert Onboarding::Files.complete_in?(scratch)
      assert_raises(InputError) { Onboarding::Files.new(scratch, force: false) }
    end

    def test_an_experiment_that_init_did_not_write_is_left_alone
      write("railgauge.yml", "workloads: {shop: {app: ., paths: /}}")
      assert_match(/railgauge.yml is there/, assert_raises(InputError) { Onboarding::Files.new(scratch, force: false) }.message)
    end

    def test_a_silent_step_says_that_it_goes_on
      notes = Queue.new
      CLI::Heartbeat.around(notes.method(:push), silence_seconds: 0.01) do |notify|
        notify.call("Installing")
        assert_includes Array.new(3) { notes.pop }.join, "still at it"
      end
    end

    private

    def outline = Onboarding::Outline.new(scratch)

    def missing
      Onboarding::Prerequisites.new(outline).check {}.to_s
    rescue InputError => error
      error.message
    end

    def app_ruby
      listings = %w[3.4.1 3.4.8 4.0.6].map do |version|
        executable = write("rubies/#{version}", "")
        Rubies::Listing.new(name: version, engine: "ruby", version:, jits: [], malloc: "system", source: "", executable:)
      end
      Onboarding::AppRuby.new(outline, notify: ->(_) {}, catalog: FakeCatalog.new(listings))
    end
  end
end
