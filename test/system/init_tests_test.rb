# frozen_string_literal: true

require "test_helper"

module Railgauge
  # `init --tests` on an app with tests in Minitest and in RSpec, and then a run of what it wrote.
  class InitTestsTest < Test
    include CommandCase

    SECRETS = %w[fixture-pass-77 spec-pass-88 fixtureToken0123456789abc $2a$].freeze
    WORKING = %w[
      notes_create_and_destroy notes_update notes_attach stars_create_and_destroy api_notes_create_and_destroy
      api_notes_index_json notes_index notes_show reports_show abouts_show
    ].freeze

    def test_the_tests_become_actions_that_work_on_other_data_and_a_later_schema
      make_app
      databases = contents("#{notebook}/storage")
      init = railgauge("init", notebook, "--tests")

      assert_empty WORKING - init.out.scan(/^  ok +(\w+)/).flatten, init.out
      refute_match(/^  failed/, init.out)
      assert_names_what_it_could_not_use(init.out.split.join(" "))
      assert_equal databases, contents("#{notebook}/storage")
      assert_files_hold_nothing_private

      move_the_schema_on
      run = compare(notebook, "name=a", "name=b", *%w[--mode latency --exactly 2 --actions 60 --warmup 20])
      assert_equal 2, run.comparison["rounds"]
      assert_empty run.json["differences"].to_a
    end

    private

    def notebook = File.join(scratch, "notebook")

    def make_app
      FileUtils.cp_r(File.join(FIXTURES, "notebook"), scratch)
      FileUtils.cp(%w[Gemfile Gemfile.lock].map { |name| "#{ROOT}/workloads/forum/#{name}" }, notebook)
      File.write("#{notebook}/Gemfile", %(gem "rspec-rails", "~> 7.1", group: :test\n), mode: "a")
      %w[development test].each { |name| make_database(write("notebook/storage/#{name}.sqlite3", "")) }
    end

    def make_database(file)
      script = "SQLite3::Database.new(ARGV[0]).execute_batch(File.read(ARGV[1]))"
      command = [RbConfig.ruby, "-rsqlite3", "-e", script, file, "#{notebook}/db/developer.sql"]
      need("ruby-sqlite3", Bundler.with_unbundled_env { system(*command) })
    end

    def assert_names_what_it_could_not_use(text)
      assert_match(%r{Failed, and not used: test/integration/notes_test.rb:\d+ \(this one is broken\)}, text)
      assert_match(%r{Failed, and not used: spec/requests/unloadable_spec.rb \(LoadError}, text)
      assert_match(/would make a list longer each time[^:]*: remarks#create\./, text)
    end

    def assert_files_hold_nothing_private
      written = contents("#{notebook}/railgauge").values.grep(String).join
      assert_includes written, "The plans of Ada."
      assert_includes written, "Milk and eggs"
      [*SECRETS, "of the developer", "a_failed_test"].each { |text| refute_includes written, text }
    end

    def move_the_schema_on
      write("notebook/db/migrate/2_move_on.rb", <<~RUBY)
        class MoveOn < ActiveRecord::Migration[7.2]
          def change
            remove_column :notes, :colour
            add_column :users, :handle, :string, null: false, default: "old"
            change_column_default :users, :handle, nil
          end
        end
      RUBY
    end
  end
end
