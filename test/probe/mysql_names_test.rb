# frozen_string_literal: true

require "test_helper"
require_relative "../../probe/railgauge_probe/mysql_names"

module Railgauge
  class MysqlNamesTest < Test
    def test_a_database_s_name_is_changed_wherever_it_stands_for_the_database
      [
        "USE @", "DO 1; use @", "DROP DATABASE IF EXISTS @", "/*!40000 DROP SCHEMA @*/", "SHOW FULL TABLES FROM @",
        "CREATE DATABASE /*!32312 IF NOT EXISTS*/ @ DEFAULT CHARSET utf8", "INSERT INTO @ . items (shop) VALUES (1)",
        "UPDATE a, @.items SET shop = 1", "SELECT @.f(), @.shop.id FROM @.shop", "RENAME TABLE @.a TO @.shop",
        "DROP TABLE @.shop, @.items", "DROP INDEX i ON @.shop",
        "SELECT 'it\\'s', 'é' FROM @.items -- shop.items", "PREPARE s FROM 'DELETE FROM @.items'"
      ].product(%w[shop `shop`]) do |sql, name|
        assert_equal sql.gsub("@", "`copy`").b, changed(sql.gsub("@", name))
      end
      assert_equal 'DELETE FROM `copy`."items"', changed('DELETE FROM "shop"."items"')
    end

    def test_the_same_word_stays_where_it_is_a_table_an_alias_or_text
      [
        "UPDATE `shop` SET `shop`.`name` = 'shop.items' WHERE `shop`.`id` = 1", "SELECT shop.id FROM stores AS shop",
        "SELECT EXTRACT(YEAR FROM shop.born) FROM shop", "DELETE FROM shop.* USING shop", 'SELECT "shop.items"',
        "INSERT INTO shop VALUES (1) ON DUPLICATE KEY UPDATE shop.n = 1", "SELECT 1 /* shop.items */ # shop.items",
        "SELECT workshop.id, a.shop.id FROM a.shop USE INDEX (shop)"
      ].each { |sql| assert_equal sql, changed(sql) }
    end

    def test_a_qualifier_can_be_taken_away
      assert_equal "SELECT items.n FROM items", changed("SELECT `shop`.items.n FROM shop.items", to: "")
    end

    def test_any_bytes_pass_unchanged_if_no_name_is_changed
      random = Random.new(1)
      pieces = %w[shop . ` ' " /* /*! */ ( ) ; USE PREPARE] + ["\\", "-- ", "\n", " ", "\xff"]
      2000.times do
        sql = Array.new(random.rand(12)) { pieces.sample(random:) }.join.b
        assert_equal sql, changed(sql, to: nil)
      end
    end

    private

    def changed(sql, to: "copy") = RailgaugeProbe::MysqlNames.change(sql) { |name, _sure| to if name == "shop" }
  end
end
