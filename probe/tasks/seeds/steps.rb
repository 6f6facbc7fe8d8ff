# frozen_string_literal: true

require_relative "../../test_rows/loader"
require_relative "account"
require_relative "accounts"
require_relative "factories"
require_relative "filler"
require_relative "fixtures"
require_relative "models"
require_relative "quiet"
require_relative "repeatable"
require_relative "summary"

module RailgaugeProbe
  module Seeds
    # What railgauge/seeds.rb can ask for. Only a schema that cannot be prepared is an error: any other step that fails
    # is named, and the rest go on.
    class Steps
      SEEDS_FILE = "db/seeds.rb"

      def initialize
        @summary = Summary.new
        @fixture_tables = []
        @new_database = false
      end

      # Without db/seeds.rb, which may fail in production, or take a minute to hash its passwords.
      def prepare_database
        require "rake"
        load File.expand_path("Rakefile")
        Rake::Task["environment"].invoke
        seeds_wanted = -> { @new_database = true }
        ActiveRecord::Tasks::DatabaseTasks.define_singleton_method(:load_seed) { seeds_wanted.call }
        Rake::Task["db:prepare"].invoke
        boot
      end

      def load_seeds
        step(SEEDS_FILE) do
          unseeded = @new_database || @models.all_empty?
          next unless unseeded && File.file?(SEEDS_FILE)

          FakeText.load_for([SEEDS_FILE])
          Rails.application.load_seed
          @summary.used(SEEDS_FILE)
        end
        step("Redmine's default data") { load_redmine_defaults }
      end

      def load_fixtures
        step("fixtures") { @fixture_tables = Fixtures.new(@models, @summary).load }
      end

      def make_accounts
        step("accounts") { Accounts.new(account, filler, @summary).make(Integer(ENV["RAILGAUGE_USERS"])) if account }
      end

      # Those of the simulated users, in their order.
      def accounts
        filler.owners.accounts
      end

      # `except` names tables.
      def fill_tables(rows: Filler::USUAL_ROWS, except: [])
        raise ArgumentError, "`rows` must be from 1 to #{Filler::MOST_ROWS}" unless rows.in?(1..Filler::MOST_ROWS)

        boot
        except = Array(except).map(&:to_s)
        (except - @models.tables).each { |table| @summary.problem(table, "`except` names it, but no model has it") }
        step("sample rows") { filler.fill(rows: rows, except: except, fixture_tables: @fixture_tables) }
      end

      def load_test_rows
        file = TestRows::Loader::FILE
        return unless File.file?(file)

        step(file) do
          problems = TestRows::Loader.new(Integer(ENV["RAILGAUGE_USERS"]), password: Account::PASSWORD).call
          problems.each { |table, cause| @summary.problem("#{table} in #{file}", cause) }
          @summary.used(file)
        end
      end

      def finish
        Record.announce("seeded", @summary.report)
      end

      private

      def boot
        return if @models

        require File.expand_path("config/environment")
        Quiet.start
        Repeatable.start
        @models = Models.new
      end

      # Redmine has this in place of db/seeds.rb. Made-up roles would permit nothing.
      def load_redmine_defaults
        loader = "Redmine::DefaultData::Loader".safe_constantize
        return unless loader&.no_data?

        loader.load("en")
        @summary.used("Redmine's default data")
      end

      def step(subject)
        boot
        problem = Problem.of { yield }
        @summary.problem(subject, problem.cause) if problem
      end

      def account
        @account ||= Account.among(@models)
      end

      def filler
        boot
        @filler ||= Filler.new(@models, account, Factories.new(@summary), @summary)
      end
    end
  end
end
