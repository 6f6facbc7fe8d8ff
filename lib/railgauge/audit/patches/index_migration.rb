# frozen_string_literal: true

require "time"

module Railgauge
  module Audit
    module Patches
      # A migration that adds an index without stopping the writes to a large table, where the database can.
      class IndexMigration
        # By database: a line for the class, and an option for the index.
        WAYS = {
          "postgresql" => ["disable_ddl_transaction!", "algorithm: :concurrently"],
          "mysql" => [nil, "algorithm: :inplace"],
          "sqlite" => ["# SQLite holds back writes while it builds an index.", nil]
        }.freeze #: Hash[String, [String?, String?]]
        # Older versions of Rails fail on a longer name of their own making.
        LONGEST_NAME = 62 #: Integer
        TIMESTAMP = "%Y%m%d%H%M%S" #: String

        # @rbs @scan: Profiles::Surveyed::Scan
        # @rbs @columns: Array[String]

        # That of the migration which comes so many after the app's last. Rails refuses one that is no time, or a future
        # one.
        #: (String, Integer) -> String
        def self.version(root, step)
          schemas = Dir.glob("db/*schema.rb", base: root).map { |path| File.binread(File.join(root, path)) }
          versions = schemas.map { |schema| schema[/\bversion: ([\d_]+)/n, 1].to_i }
          latest = [*Staging::Schemas::Migration.all_in(root).map(&:version), *versions, 0].max.to_i
          last_time = latest.zero? ? Time.now.utc.strftime("%Y%m%d000000") : latest.to_s
          later_time(last_time, step) || (latest + step).to_s
        end

        # Nil where versions are no times.
        #: (String, Integer) -> String?
        def self.later_time(version, seconds)
          (Time.strptime("#{version} UTC", "#{TIMESTAMP} %Z") + seconds).strftime(TIMESTAMP) if version.size == 14
        rescue ArgumentError
          nil
        end
        private_class_method :later_time

        #: (Profiles::Surveyed::Scan, Array[String]) -> void
        def initialize(scan, columns)
          @scan = scan
          @columns = columns
        end

        #: (version: String, rails: String) -> Search::Code::Edit
        def edit(version:, rails:)
          words = ["add_index_to", @scan.table, "on", @columns.join("_and_")].join("_").downcase.split(/[^a-z\d]+/)
          preface, option = WAYS.fetch(@scan.database)
          arguments = [@scan.table.to_sym.inspect, column_list, name_option, option].compact
          text = <<~RUBY
            class #{words.map(&:capitalize).join} < ActiveRecord::Migration[#{rails}]
            #{"  #{preface}\n\n" if preface}  def change
                add_index #{arguments.join(", ")}
              end
            end
          RUBY
          Search::Code::Edit.new(path: "#{@scan.migrations}/#{version}_#{words.join("_")}.rb", text:)
        end

        private

        #: () -> String
        def column_list = (@columns.one? ? @columns.fetch(0).to_sym : @columns.map(&:to_sym)).inspect

        #: () -> String?
        def name_option
          usual = "index_#{@scan.table}_on_#{@columns.join("_and_")}"
          return if usual.size <= LONGEST_NAME

          "name: #{"#{usual[0, LONGEST_NAME - 9]}_#{System::Cache.key(usual)[0, 8]}".inspect}"
        end
      end
    end
  end
end
