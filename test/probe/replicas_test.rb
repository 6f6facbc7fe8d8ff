# frozen_string_literal: true

require_relative "probe_case"

module Railgauge
  # With the system's Active Record, which connects to nothing here.
  class ReplicasTest < Test
    include ProbeCase

    ENTRIES = <<~YAML
      main: {adapter: sqlite3, database: main.db}
      shard_1: {adapter: postgresql, host: one.invalid, database: shard, username: writer}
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
      skip("the system has no Active Record") if Dir.glob("/usr/share/rubygems-integration/all/gems/activerecord-*").none?
    end

    def test_a_replica_takes_its_writer_s_address_and_keeps_its_other_settings
      expected = {
        "main" => {"database" => "chosen.db"},
        "read_replica_2" => {"replica" => true, "pool" => 9, "database" => "chosen.db"},
        "shard_1_replica_2" => {"replica" => true, "host" => "one.invalid", "database" => "shard", "username" => "writer"},
        "shard_11_ro" => {"replica" => true, "database" => "shard_11"},
        "reports" => {"replica" => true, "database" => "chosen.db"},
        "warehouse" => {"database" => "warehouse.db", "replica" => true}
      }
      assert_equal expected, JSON.parse(run_probed(PROGRAM)).slice(*expected.keys)
    end

    def test_an_experiment_that_shares_its_database_may_open_a_real_replica
      entries = JSON.parse(run_probed(PROGRAM, shared_database: true, reachable: "far.invalid:7"))
      assert_equal %w[far.invalid chosen.db], [entries.dig("shard_1_replica_2", "host"), entries.dig("reports", "database")]
    end
  end
end
