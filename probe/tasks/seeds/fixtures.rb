# frozen_string_literal: true

require_relative "counters"
require_relative "fake_text"
require_relative "models"

module RailgaugeProbe
  module Seeds
    # Loads the app's fixtures into its empty tables, with those of the tables that they refer to. Rails' own loader
    # would delete the rows that are there, and give up at the first bad one.
    class Fixtures
      FOLDERS = %w[test/fixtures spec/fixtures].freeze
      RICH_TEXTS = "action_text/rich_texts"

      def initialize(models, summary)
        @models = models
        @summary = summary
      end

      # Gives the tables that got rows.
      def load
        files = find_files
        wanted = with_parents(files.keys.reject { |model| model.unscoped.exists? }) & files.keys
        return [] if wanted.empty?

        prepare_library(files.values_at(*wanted).map(&:last))
        @empty_tables = @models.bases.reject { |model| model.unscoped.exists? }.map(&:table_name)
        added = add(wanted.flat_map { |model| read(model, *files[model]) })
        added.each { |model, rows| finish(model, rows) }
        added.keys.map(&:table_name)
      end

      private

      # By model, the name and the file of its fixtures.
      def find_files
        FOLDERS.each_with_object({}) do |folder, files|
          Dir.glob("**/*.yml", base: folder).sort.each do |path|
            name = path.delete_suffix(".yml")
            model = model_named(name)
            files[model] ||= [name, File.join(folder, path)] if model
          end
        end
      end

      def model_named(name)
        return "ActionText::RichText".safe_constantize if name == RICH_TEXTS

        @models.bases.find { |model| model.name == name.classify } || @models.of_table(name.tr("/", "_"))
      end

      def with_parents(models)
        parents = models.flat_map { |model| keys_of(model).map { |association| association.klass.base_class } }
        (parents - models).empty? ? models : with_parents(parents.uniq | models)
      end

      def keys_of(model)
        associations = Models.associations(model, :belongs_to).reject(&:polymorphic?)
        associations.select { |association| model.column_names.include?(association.foreign_key.to_s) }
      end

      def prepare_library(files)
        require "active_record/fixtures"
        ActiveRecord::Fixture.prepend(ActiveRecord::Encryption::EncryptedFixtures) if defined?(ActiveRecord::Encryption)
        FakeText.load_for(files)
      end

      # Pairs of a model and a row. A file also has rows for its join tables.
      def read(model, name, file)
        tables = {}
        path = File.expand_path(file.delete_suffix(".yml"))
        problem = Problem.of { tables = ActiveRecord::FixtureSet.new(nil, name, model, path).table_rows }
        @summary.problem(file, problem.cause) if problem
        tables.flat_map do |table, rows|
          owner = (table == model.table_name) ? model : @models.of_table(table)
          owner ? rows.map { |row| [owner, row.slice(*owner.column_names)] } : []
        end
      end

      # By model, the rows that went in. Without the right to turn foreign keys off, a row must wait for its parent.
      def add(pairs)
        waiting = pairs
        ActiveRecord::Base.connection.disable_referential_integrity do
          loop do
            failed = waiting.select { |model, row| insert(model, row) }
            break if failed.size == waiting.size

            waiting = failed
          end
        end
        added = (pairs - waiting).group_by(&:first).transform_values { |group| group.map(&:last) }
        waiting.each { |model, _row| @summary.problem("fixtures of #{model.table_name}", @causes[model]) }
        drop_orphans(added)
        added
      end

      # Nil if it went in.
      def insert(model, row)
        problem = Problem.of { model.connection.insert_fixture(row, model.table_name) }
        (@causes ||= {})[model] = "some were left out (#{problem.cause})" if problem
      end

      # A page would fail on a row whose parent was left out.
      def drop_orphans(added)
        ActiveRecord::Base.connection.disable_referential_integrity do
          loop do
            dropped = added.sum { |model, rows| keys_of(model).sum { |key| orphans(model, rows, key).delete_all } }
            break if dropped.zero?
          end
        end
      end

      # The parents are read first, since MySQL cannot delete from a table that the statement reads.
      def orphans(model, rows, association)
        column = association.foreign_key.to_s
        parent_key = association.association_primary_key
        named = loaded(model, rows).distinct.pluck(column).compact
        found = association.klass.base_class.unscoped.where(parent_key => named).pluck(parent_key)
        loaded(model, rows).where(column => named.map(&:to_s) - found.map(&:to_s))
      end

      def loaded(model, rows)
        return model.unscoped if @empty_tables.include?(model.table_name)

        key = model.primary_key
        key.is_a?(String) ? model.unscoped.where(key => rows.map { |row| row[key] }) : model.none
      end

      def finish(model, rows)
        connection = model.connection
        connection.reset_pk_sequence!(model.table_name) if connection.respond_to?(:reset_pk_sequence!)
        Counters.mend(model, loaded(model, rows))
        @summary.made(model.table_name, loaded(model, rows).count, "fixtures")
      end
    end
  end
end
