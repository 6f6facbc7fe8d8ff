# frozen_string_literal: true

require_relative "lineage"
require_relative "owners"
require_relative "table"

module RailgaugeProbe
  module Seeds
    # Fills an app's tables. A table is filled when it is first needed, so parents come before their children.
    class Filler
      USUAL_ROWS = 30
      MOST_ROWS = 1000

      attr_reader :models, :factories, :owners, :started_at

      def initialize(models, account, factories, summary)
        @models = models
        @account = account
        @factories = factories
        @summary = summary
        @owners = Owners.new(account&.model)
        @lineage = Lineage.new(models, account&.model)
        @started_at = Time.current
        @rows = USUAL_ROWS
        @except = []
        @fixture_tables = []
        @made = {}
        @under_way = []
      end

      def fill(rows:, except:, fixture_tables:)
        @rows = rows
        @except = except
        @fixture_tables = fixture_tables
        models.unloadable.each { |file, cause| @summary.problem("the model in #{file}", cause) }
        add_other_people
        memberships, others = models.bases.partition { |model| Names::MEMBERSHIP.match?(model.table_name) }
        (memberships + others).each { |model| fill_table(model) }
        join_tenants
      end

      # Gives the accounts of these names, of which some may have been there.
      def make_people(names)
        missing = names.reject { |name| @account.find(name) }
        under_way(@account.model) do
          @people ||= Table.new([@account.model], self, @summary)
          @people.make_each(missing.map { |name| @account.values_for(name) }, first_number: @people.rows.size)
        end
        names.filter_map { |name| @account.find(name) || @account.find_among(@people.rows, name) }
      end

      def fill_tokens(model)
        table = Table.new([model], self, @summary)
        table.make_each(owners.accounts.map { {} }) if table.wanting?(from_fixtures: false, rows: 1)
        @made[model.table_name] = table.rows
      end

      # The rows that others may have as parents. Within a tenant, that is the accounts' own.
      def pool(model)
        return owners.all.grep(model) if owners.model?(model) && owners.all.any?(model)

        base = models.of_table(model.table_name)
        fill_table(base) if base
        rows = @made.fetch(model.table_name, []).grep(model)
        rows = model.first(@rows) if rows.empty?
        @lineage.tenant?(model) ? rows.first(1) : rows
      end

      def made?(record)
        @made.fetch(record.class.table_name, []).include?(record)
      end

      # Greater for a table that was filled later.
      def depth_of(model)
        @made.reject { |_table, rows| rows.empty? }.keys.index(model.table_name) || -1
      end

      # Callbacks and defaults often read who is signed in.
      def act_as(person)
        person ||= owners.accounts.first
        return unless person

        current = "Current".safe_constantize
        current.user = person if current.respond_to?(:user=)
        person.class.current = person if person.class.respond_to?(:current=)
      end

      private

      def add_other_people
        return if @account.nil? || owners.accounts.empty? || @except.include?(@account.model.table_name)

        count = [@rows - owners.accounts.size, 0].max
        owners.others = make_people((1..count).map { |number| "sample#{number}" })
      end

      def fill_table(model)
        name = model.table_name
        return if @made.key?(name) || left_alone?(model) || waits?(model)

        rows = []
        problem = Problem.of { rows = under_way(model) { new_rows(model) } }
        @summary.problem(name, "no rows (#{problem.cause})") if problem
        @made[name] = rows
      end

      def new_rows(model)
        table = Table.new(models.types_of(model), self, @summary)
        wanting = table.wanting?(from_fixtures: @fixture_tables.include?(model.table_name), rows: @rows)
        table.fill(@lineage.tenant?(model) ? 1 : @rows) if wanting
        table.rows
      end

      def under_way(model)
        @under_way << model.table_name
        yield
      ensure
        @under_way.pop
      end

      # Whether it needs rows of a table that is only now being filled.
      def waits?(model)
        [model, *@lineage.needs(model)].any? { |one| @under_way.include?(one.table_name) }
      end

      def left_alone?(model)
        owners.model?(model) || @lineage.left_empty?(model, except: @except)
      end

      # A tenant that needs an owner comes after the accounts.
      def join_tenants
        @lineage.tenant_associations.each do |association|
          tenant = pool(association.klass).first
          outside = owners.all.select { |person| person[association.foreign_key].nil? }
          outside.each { |person| person.update_columns(association.foreign_key => tenant.id) } if tenant
        end
      end
    end
  end
end
