# frozen_string_literal: true

require "test_helper"

module Railgauge
  class OtherServerTest < Test
    POSTGRES = "postgresql://postgres@127.0.0.1:5433/app"

    def test_a_database_keeps_its_name_driver_and_options_and_loses_its_server_and_login
      {
        "postgresql:///my%20shop?username=ann&password={password}&host=%2Ftmp" =>
          "postgresql://postgres@127.0.0.1:5433/my%20shop",
        "postgis://ann:{password}@db:6432/shop?sslmode=require&pool=9" =>
          "postgis://postgres@127.0.0.1:5433/shop?pool=9",
        "sqlite3:storage/cache.sqlite3" => "sqlite3:storage/cache.sqlite3"
      }.each { |own, expected| assert_equal expected, moved(own, POSTGRES) }
      own = "trilogy://ann:{password}@localhost/shop?socket=%2Ftmp%2Fmysql.sock&encoding=utf8mb4"
      assert_equal "trilogy://root@127.0.0.1:3306/shop?encoding=utf8mb4", moved(own, "mysql2://root@127.0.0.1:3306")
    end

    def test_another_kind_of_server_or_no_url_is_refused
      error = assert_raises(InputError) { moved("mysql2://ann@db/shop", POSTGRES) }
      assert_match(/another kind of server/, error.message)
      assert_match(/no URL of PostgreSQL or MySQL/, assert_raises(InputError) { moved(POSTGRES, "") }.message)
    end

    private

    def moved(url, server)
      env = {"QUEUE_DATABASE_URL" => url, "WAREHOUSE" => url}
      written = Runs.plan.experiment
      workloads, variants = [written.workloads, written.variants].map { |all| all.map { |one| one.with(env:) } }
      written = written.with(workloads:, variants:)
      experiment = Datastores::OtherServer.new(server, at: Location.new(file: "--database-server")).adopt(written)
      own = experiment.workloads.first.env
      assert_equal [own, url], [experiment.variants.last.env, own["WAREHOUSE"]]
      own["QUEUE_DATABASE_URL"]
    end
  end
end
