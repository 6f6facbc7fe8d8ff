# frozen_string_literal: true

require "test_helper"

module Railgauge
  class PostgresTest < Test
    include CommandCase

    def test_the_forum_runs_on_copies_that_are_dropped_afterwards
      need("PostgreSQL", PostgresServer.programs)
      PostgresServer.open do |server|
        done = compare("forum", "default", "default", *QUICK, env: {"DATABASE_URL" => server.url("postgres")})
        assert_equal ["interleaved", true], [stored.pilots.first.schedule, done.setups.first["gems"].key?("pg")]
        assert_equal ["postgres"], server.databases
        assert_empty server.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
      end
    end
  end
end
