# frozen_string_literal: true

require "test_helper"

module Railgauge
  # In each of these, an action fails unless just the variant named `topic` has the indexes.
  class SchemasTest < Test
    include CommandCase
    include SmallRails

    DATABASES = "{primary: {adapter: sqlite3, database: storage/shop.sqlite3, " \
      "migrations_paths: [db/migrate, db/post]}, " \
      "audit: {adapter: sqlite3, database: storage/audit.sqlite3, migrations_paths: db/audit}}"
    COUNT_INDEXES = <<~RUBY
      $audit ||= Class.new(ActiveRecord::Base) { def self.name = "Audit" }.tap { _1.establish_connection(:audit) }
      found = [sql.indexes(:items).size, $audit.connection.indexes(:events).size]
      raise found.inspect unless found == (ENV["RAILGAUGE_VARIANT"] == "topic" ? [2, 1] : [0, 0])
    RUBY
    SEQUEL_APP = <<~RUBY
      require "sequel"
      DB = Sequel.sqlite("shop.sqlite3")
      run(lambda do |_env|
        raise "another schema" unless DB.indexes(:items).any? == (ENV["RAILGAUGE_VARIANT"] == "topic")
        #{OK}
      end)
    RUBY
    AHEAD = "{topic: {ref: topic}, main: {ref: main}}"
    BEHIND = "{main: {ref: main}, topic: {ref: topic}}"

    def test_subfolders_further_paths_and_a_second_database_are_migrated_both_ways
      rails(COUNT_INDEXES, database: DATABASES)
      step("migrate/1", "create_table(:items) { |table| table.string :name, :code }")
      step("audit/1", "create_table(:events) { |table| table.string :name }")
      on_branch do
        step("migrate/2026/2", "add_index(:items, :name)")
        step("post/3", "add_index(:items, :code)")
        step("audit/2", "add_index(:events, :name)")
      end
      [AHEAD, BEHIND].each { |variants| assert_measured("rake db:migrate", variants) }
    end

    def test_a_migration_that_cannot_be_run_or_undone_is_refused_by_name
      rails("")
      step("migrate/1", "create_table(:items)")
      on_branch { step("migrate/2", "execute('SELECT 1')") }
      assert_match(%r{main cannot have .*db/migrate/2_\w+\.rb could not be rolled back}, refusal(AHEAD))
      step("stray/3", "add_index(:items, :id)")
      commit
      assert_match(%r{topic cannot have .*no database of the app takes db/stray/3_}, refusal(BEHIND))
    end

    def test_counted_sequel_migrations_are_run_and_rolled_back
      sequel_app("001", "002")
      [AHEAD, BEHIND].each { |variants| assert_measured("sequel -m migrate sqlite://shop.sqlite3", variants) }
    end

    def test_timestamped_sequel_migrations_are_rolled_back_even_out_of_order
      sequel_step("20260501000000_tags", "create_table(:tags) { Integer :id }")
      sequel_app("20260301000000", "20260401000000")
      assert_measured("sequel -m migrate sqlite://shop.sqlite3", AHEAD)
    end

    private

    def step(place, change)
      name = "step_#{place.delete("/")}"
      write("shop/db/#{place}_#{name}.rb", <<~RUBY)
        class #{Autoload.constant_name(name)} < ActiveRecord::Migration[7.2]
          def change = #{change}
        end
      RUBY
    end

    def sequel_step(name, change) = write("shop/migrate/#{name}.rb", "Sequel.migration { change { #{change} } }\n")

    def sequel_app(first, second)
      write("shop/Gemfile", "source 'https://rubygems.org'\ngem 'rack'\ngem 'sequel'\ngem 'sqlite3'\n")
      write("shop/config.ru", SEQUEL_APP)
      sequel_step("#{first}_items", "create_table(:items) { String :name }")
      on_branch { sequel_step("#{second}_index", "add_index(:items, :name)") }
    end

    def on_branch
      git("init", "-qb", "main")
      commit
      git("checkout", "-qb", "topic")
      yield
      commit
    end

    def assert_measured(setup, variants)
      shop_experiment("setup: '#{setup}'", variants:)
      assert_empty railgauge("run", "--format", "json").caveats & %w[schema_differs change_not_run]
    end

    def refusal(variants)
      shop_experiment("setup: rake db:migrate", variants:)
      railgauge("run", status: 2).err
    end
  end
end
