# frozen_string_literal: true

require "test_helper"

module Railgauge
  class DatabaseChoiceTest < Test
    def setup
      @shell_url = ENV.delete("DATABASE_URL")
    end

    def teardown
      ENV["DATABASE_URL"] = @shell_url
    end

    def test_development_s_postgres_stands_in_and_its_password_is_not_written
      development = {"database" => "shop_dev", "port" => 5433, "username" => "me", "password" => 12345}
      choice = choice("postgresql", development:, production: {"database" => "shop"})
      assert_match(/shop_dev/, choice.env.fetch("DATABASE_URL"))
      refute_match(/12345/, choice.env.fetch("DATABASE_URL"))
      assert_equal({"PGPASSWORD" => "12345"}, choice.secrets)
    end

    def test_production_s_sqlite_file_is_used_once_it_exists
      write("dev.sqlite3", "")
      choice = choice("sqlite3", development: {"database" => "dev.sqlite3"}, production: {"database" => "live.sqlite3"})
      assert_equal({"DATABASE_URL" => "sqlite3:dev.sqlite3"}, choice.env)
      write("live.sqlite3", "")
      assert_empty choice.env
    end

    def test_another_adapter_is_left_to_the_user
      choice = choice("mysql2", development: {}, production: {})
      refute_predicate choice, :copied?
      assert_match(/cannot copy a mysql2 database/, choice.notes.first)
    end

    private

    def choice(adapter, **environments)
      event = environments.to_h { |name, settings| [name.to_s, {"primary" => settings.merge("adapter" => adapter)}] }
      Onboarding::DatabaseChoice.new(scratch, Onboarding::DatabaseReport.from_stored(event))
    end
  end
end
