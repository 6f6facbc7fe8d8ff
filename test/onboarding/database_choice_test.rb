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

    def test_a_password_in_the_query_of_a_url_is_not_written
      %w[password=hunter2&port=1 port=1&password=hunter2].each do |query|
        choice = choice("postgresql", development: {"url" => "postgres:///shop?#{query}"}, production: {})
        assert_equal "postgres:///shop?port=1", choice.env.fetch("DATABASE_URL")
      end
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

    def test_production_s_host_and_port_cannot_be_merged_in
      production = {"database" => "shop", "host" => "db.invalid", "port" => 6432}
      development = {"database" => "shop_dev", "username" => "me"}
      url = Datastores::PostgresUrl.new(choice("postgresql", development:, production:).env.fetch("DATABASE_URL"))
      assert_predicate url, :names_port?
      refute_empty url.host

      development = {"database" => "shop_dev", "username" => "me", "host" => "/sockets", "port" => 7}
      assert_equal "postgresql:///shop_dev?username=me&host=%2Fsockets&port=7",
        choice("postgresql", development:, production:).env.fetch("DATABASE_URL")
    end

    def test_no_copy_is_promised_through_jdbc_and_the_development_database_is_not_named
      choice = choice("postgresql", jdbc: true, development: {"database" => "shop_dev"}, production: {})
      refute_predicate choice, :copied?
      assert_empty choice.env
      assert_match(/cannot copy a postgresql database through JDBC/, choice.notes.first)
    end

    private

    def choice(adapter, jdbc: false, **environments)
      event = environments.to_h { |name, settings| [name.to_s, {"primary" => settings.merge("adapter" => adapter)}] }
      Onboarding::DatabaseChoice.new(scratch, Onboarding::DatabaseReport.from_stored(event.merge("jdbc" => jdbc)))
    end
  end
end
