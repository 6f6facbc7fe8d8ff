# frozen_string_literal: true

require "test_helper"

module Railgauge
  # What a trial's Rails makes of database.yml under the URLs that `init` writes. No server is needed.
  class DatabaseSettingsTest < Test
    include SmallRails

    DATABASES = <<~YAML
      development:
        primary: {adapter: mysql2, username: me, database: shop_<%= Rails.env %>, password: '<%= ENV["PASS"] %>'}
        open: {adapter: trilogy, host: <%= ENV.fetch("HOST", "127.0.0.1") %>, username: root, database: open}
        vault: {adapter: mysql2, username: own, database: vault, password: '<%= Rails.application.credentials.db %>'}
        linked:
          url: <%= ENV["LINKED"] %>
      production:
        primary: {adapter: mysql2, host: 127.0.0.2, socket: /live.sock, sslca: /live.pem, pool: 9}
        open: {adapter: trilogy, username: shop, password: live-one, database: open}
        linked: {url: "postgres://shop:live-two@127.0.0.2/linked"}
        maps:
          url: <%= ENV["MAPS_DATABASE_URL"]&.sub("postgres", "postgis") %>
        vault: {adapter: mysql2, host: 127.0.0.2, password: '<%= Rails.application.credentials.db %>'}
    YAML
    ENCRYPT = <<~'RUBY'
      require "active_support"
      require "active_support/encrypted_configuration"
      require "fileutils"
      FileUtils.mkdir_p("config/credentials")
      %w[development production].each do |name|
        key_path = "config/credentials/#{name}.key"
        File.write(key_path, ActiveSupport::EncryptedFile.generate_key)
        paths = {content_path: key_path.sub("key", "yml.enc"), key_path:}
        ActiveSupport::EncryptedFile.new(**paths, env_key: "NONE", raise_if_missing_key: true).write("db: of-#{name}")
      end
    RUBY
    SHOW = <<~RUBY
      require File.expand_path("config/application")
      require "active_record/base"
      entries = ActiveRecord::DatabaseConfigurations.new(Rails.application.config.database_configuration)
      settings = entries.configs_for(env_name: "production").to_h { |each| [each.name, each.configuration_hash] }
      RailgaugeProbe::Record.announce("settings", settings)
    RUBY

    def test_passwords_come_from_development_and_nothing_from_production_s_login
      folder = rails("", config: %(ENV["HOST"] = "127.0.0.2"))
      write("shop/config/database.yml", DATABASES)
      write("shop/show.rb", SHOW)
      write("shop/.env", "PASS=outdated\nPORT=7 # Compose\nLINKED=postgres://me:pg%40two@localhost:${PORT}/linked\n")
      write("shop/.env.development.local", %(\uFEFFexport PASS="p@ss #1/&"\r\n))
      write("shop/.env.production", "HOST=127.0.0.2\n")

      workload = Onboarding::Outline.new(folder).workload
      with_slot(workload) { |slot| encrypt_credentials(slot, folder) }
      report = with_slot(workload) { |slot| Staging::DevelopmentPasswords.report_of(slot) }
      env = Onboarding::Databases::Choice.new(folder, report).env
      env["MAPS_DATABASE_URL"] = "postgres://localhost/maps"
      refute_match(/ss|two|of-/, env.values.join.gsub(/\{?password\}?/, ""))

      expected = {
        "primary" => %w[adapter=mysql2 database=shop_development host=localhost] +
          ["password=p@ss #1/&", "pool=9", "username=me"],
        "open" => %w[adapter=trilogy database=open host=127.0.0.1 username=root],
        "maps" => %w[adapter=postgis database=maps host=localhost],
        "vault" => %w[adapter=mysql2 database=vault host=localhost password=of-development username=own],
        "linked" => %w[adapter=postgresql database=linked host=localhost password=pg@two port=7 username=me]
      }
      assert_equal expected, with_slot(workload.with(env:)) { |slot| settings_in(slot) }
      assert_equal "[redacted]", System::Masking::Known.scrub("pg@two")
    end

    private

    def with_slot(workload)
      experiment = Experiment.new(name: "shop", workloads: [workload], variants: [Variant.new(name: "a")])
      Measuring::App::Driver.open(workload, experiment, notify: proc {}) do |driver|
        driver.install
        yield driver.slots.first
      end
    end

    def encrypt_credentials(slot, folder)
      outcome = System::Child.capture(slot.commands.plain_ruby("-rbundler/setup", "-e", ENCRYPT).with(chdir: folder))
      assert outcome.success, outcome.output
    end

    def settings_in(slot)
      Staging::DevelopmentPasswords.new([slot], notify: method(:flunk)).fill
      entries = Staging::Task.new(slot, %w[ruby show.rb], purpose: "setup").run.records("settings").first
      entries.except("event", "pid").transform_values { |entry| entry.map { |pair| pair.join("=") }.sort }
    end
  end
end
