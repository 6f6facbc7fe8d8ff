# frozen_string_literal: true

require "test_helper"
require_relative "../../probe/railgauge_probe/database/sql_shape"

module Railgauge
  class SqlShapeTest < Test
    SHAPES = {
      %(SELECT "t1"."a2" FROM "t1"\n  WHERE "t1"."id" = $1 LIMIT 10) =>
        %(SELECT "t1"."a2" FROM "t1" WHERE "t1"."id" = ? LIMIT ?),
      "WHERE id IN (1, 2,-3, NULL) AND x = -1.5e3 AND y = TRUE" => "WHERE id IN (?) AND x = ? AND y = ?",
      "INSERT INTO a (b, c) VALUES (1, 'x'), (2, NULL), (3, 'z')" => "INSERT INTO a (b, c) VALUES (?)",
      "ORDER BY CASE WHEN id = 4 THEN 1 WHEN id = 9 THEN 2 END" => "ORDER BY CASE WHEN id = ? THEN ? END",
      "SELECT 1 /* it's ann */ FROM a WHERE b = 'ann' -- ann's" => "SELECT ? FROM a WHERE b = ?",
      "WHERE a = '/* ann' AND b = 'ann */ ann' AND c = 'an''n'" => "WHERE a = ? AND b = ? AND c = ?",
      "WHERE a = $$ann$$ AND b = $x$ann $$ ann$x$ AND c = 0xFF" => "WHERE a = ? AND b = ? AND c = ?",
      %(SELECT `a` FROM `b` WHERE LOWER("ann") = `c`) => "SELECT `a` FROM `b` WHERE LOWER(?) = `c`",
      %(SELECT * FROM "a" WHERE b = "ann" AND c IN ("ann", "bob") AND d = "a"."e") =>
        %(SELECT * FROM "a" WHERE b = ? AND c IN (?) AND d = "a"."e"),
      %(SELECT * FROM `a` WHERE b = "x\\" ann" AND c = 1) => "SELECT * FROM `a` WHERE b = ?",
      "WHERE a = 'ann" => "WHERE a = ?"
    }.freeze

    def test_a_shape_has_no_values
      SHAPES.each { |sql, shape| assert_equal shape, shape_of(sql) }
    end

    def test_no_quoted_text_gets_through
      random = Random.new(7)
      pieces = ["ann", "'", '"', "\\", "/*", "*/", "--", "$$", "`", "\n", " ", "é", "\xff", "?", ")"]
      quotings = [->(text) { text.gsub("'", "''") }, ->(text) { text.gsub(/['"\\]/n) { |sign| "\\#{sign}" } }]
      1000.times do
        quoting = quotings.sample(random:)
        one, other = Array.new(2) { quoting.call(Array.new(6) { pieces.sample(random:).b }.join) }
        sql = %(SELECT "a"."b" FROM "a" WHERE c = '#{one}' AND d LIKE '#{other}' /* it's */)
        refute_includes shape_of(sql), "ann", sql.inspect
      end
    end

    private

    def shape_of(sql) = RailgaugeProbe::Database::SqlShape.of(sql)
  end
end
