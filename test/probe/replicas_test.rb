# frozen_string_literal: true

require_relative "probe_case"

module Railgauge
  # With the system's Active Record, which connects only to SQLite here.
  class ReplicasTest < Test
    include ProbeCase

    SYSTEM_GEMS = "/usr/share/rubygems-integration/all/gems"
    ENTRIES = <<~YAML
      main: {adapter: sqlite3, database: main.db}
      shard_1: {adapter: postgresql, host: one.invalid, database: one, username: app}
      shard_11: {adapter: postgresql, database: shard_11}
      read_replica_2: {adapter: sqlite3, database: other.db, replica: true, pool: 9}
      shard_1_replica_2: {adapter: postgresql, host: far.invalid, port: 7, username: reader, replica: true}
      shard_11_ro: {url: "postgresql://far.invalid/far", replica: true}
      reports: {adapter: sqlite3, database: main.db, replica: true}
      warehouse: {adapter: sqlite3, database: warehouse.db, replica: true}
    YAML
    PROGRAM = <<~RUBY.freeze
      %w[yaml json active_record].each { |name| require name }
      ENV.update("RAILS_ENV" => "production", "DATABASE_URL" => "sqlite3:chosen.db")
      ActiveRecord::Base.configurations = {"production" => YAML.load(#{ENTRIES.inspect})}
      entries = ActiveRecord::Base.configurations.configurations
      puts JSON.generate(entries.to_h { |entry| [entry.name, entry.configuration_hash.reject { _1 == :adapter }] })
    RUBY

    def setup
      skip("the system has no Active Record") if Dir.glob("#{SYSTEM_GEMS}/activerecord-*").none?
    end

    def test_a_replica_takes_its_writer_s_address_and_keeps_its_other_settings
      expected = {
        "main" => {"database" => "chosen.db"},
        "read_replica_2" => {"replica" => true, "pool" => 9, "database" => "chosen.db"},
        "shard_1_replica_2" => {"replica" => true, "host" => "one.invalid", "database" => "one", "username" => "app"},
        "shard_11_ro" => {"replica" => true, "database" => "shard_11"},
        "reports" => {"replica" => true, "database" => "chosen.db"},
        "warehouse" => {"database" => "warehouse.db", "replica" => true}
      }
      assert_equal expected, JSON.parse(run_probed(PROGRAM)).slice(*expected.keys)
    end

    def test_an_experiment_that_shares_its_database_may_open_a_real_replica
      entries = JSON.parse(run_probed(PROGRAM, shared_database: true, reachable: "far.invalid:7"))
      assert_equal "far.invalid", entries.dig("shard_1_replica_2", "host")
      assert_equal "chosen.db", entries.dig("reports", "database")
    end

    def test_a_model_s_replica_reads_what_it_has_written_and_takes_no_writes
      assert_match(/^\[7\]\nActiveRecord::ReadOnlyError$/, run_probed(PROGRAM + <<~RUBY))
        ActiveRecord::Base.legacy_connection_handling = false
        class Record < ActiveRecord::Base
          self.abstract_class = true
          connects_to database: {writing: :main, reading: :warehouse}
        end
        Record.connection.execute("CREATE TABLE items AS SELECT 7")
        Record.connected_to(role: :reading) do
          p Record.connection.select_values("SELECT * FROM items")
          Record.connection.execute("DELETE FROM items") rescue p $!.class
        end
      RUBY
    end
  end
end
