# frozen_string_literal: true

require "probe/probe_case"
require_relative "../../probe/railgauge_probe/postgres_statements"

module Railgauge
  # Which statements are seen to change a database that has no copy.
  class DatabaseStatementsTest < Test
    include ProbeCase

    def test_postgres_finds_each_statement_on_a_database_but_none_within_text
      {
        "/* x */ DROP DATABASE IF EXISTS shop" => %w[shop],
        %(SELECT 'it''s', $1;\n-- it's\nALTER DATABASE "a b" SET n = 1; alter database c set n = 1) => ["a b", "c"],
        "INSERT INTO t VALUES ('x; DROP DATABASE a', E'\\'; DROP DATABASE b', $q$ $$; DROP DATABASE c $q$)" => [],
        "SELECT 1 /* ; DROP DATABASE a */ -- ; DROP DATABASE b" => []
      }.each { |sql, names| assert_equal names, RailgaugeProbe::PostgresStatements.changed_databases(sql), sql }
    end

    def test_mysql_finds_the_first_table_of_each_statement
      writing = [
        "SET foreign_key_checks = 0; TRUNCATE other.items", "DO ';'; DO 1 /* ' */;\nDROP DATABASE other",
        "LOAD DATA LOCAL INFILE 'rows' INTO TABLE other.items", "INSERT /* tag */ INTO`other`.items VALUES (1)",
        'DELETE FROM "other"."items"'
      ]
      harmless = ["SELECT * FROM other.items", "INSERT INTO items VALUES ('; DELETE FROM other.items')"]

      output = run_probed(<<~RUBY, entry: "railgauge_probe/mysql_routing.rb")
        routing = RailgaugeProbe::MysqlRouting.new([]) { |name| print name }
        #{(writing + harmless).inspect}.each { |sql| routing.statement(sql) && puts }
      RUBY
      assert_equal ["other"] * writing.size + [""] * harmless.size, output.lines(chomp: true)
    end
  end
end
