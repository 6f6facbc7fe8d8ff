# frozen_string_literal: true

require_relative "columns"
require_relative "links"
require_relative "parents"
require_relative "recipe"
require_relative "remedies"
require_relative "rules"
require_relative "values"
require_relative "ways"

module RailgaugeProbe
  module Seeds
    # Makes rows of one model. It starts from a plain guess, and changes that for as long as each change gets past one
    # of the app's complaints. The recipe that first works is used for the other rows.
    class Maker
      TRIES_FOR_FIRST_ROW = 80
      TRIES_FOR_LATER_ROW = 10
      JOINED_ROWS = 2
      # A callback may wait and retry for a call that it cannot make.
      MOST_SEARCH_SECONDS = 30

      attr_reader :rules, :values, :links, :parents
      # The one that works, and what stood in the way of the most faithful.
      attr_reader :recipe, :problem

      def initialize(model, filler, without: nil)
        @model = model
        @filler = filler
        @person = filler.owners.model?(model)
        @factory = filler.factories.of(model)
        @rules = Rules.new(model)
        @values = Values.new(@rules)
        @columns = Columns.new(@rules, @values, person: @person)
        @links = Links.new(model, filler.models)
        @parents = Parents.new(@links, usable_parents(without), filler)
      end

      # The record, or nil. `given` attributes are never changed.
      def make(number, earlier, given = {})
        @row = [number, earlier, given]
        worked = recipe ? follow_recipe : find_recipe
        @record if worked
      end

      def settable?(name)
        return false if @row.last.key?(name) || @model.reflect_on_association(name)

        @columns.plain.include?(name) || (!@rules.column(name) && @model.method_defined?("#{name}=")) ||
          (name == @model.primary_key && @rules.column(name).type == :string)
      end

      # One that its parent will save.
      def build(number)
        @row = [number, [], {}]
        @model.new(attributes(Recipe.first(Ways::MODEL)))
      end

      private

      # An account goes without optional parents, such as a source of authentication, but for its tenant and inviter.
      def usable_parents(without)
        usable = @links.parents.reject { |association| association.foreign_key.to_s == without }
        return usable unless @person

        usable.select { |one| @links.required?(one) || @links.own_kind?(one) || Names::TENANT.match?(one.name) }
      end

      # A change that one row needed is likely to help the next that is refused.
      def follow_recipe
        problem = try(recipe)
        return recipe unless problem
        return @second_recipe if @second_recipe && !try(@second_recipe)

        mended = search(recipe, problem, TRIES_FOR_LATER_ROW)
        @second_recipe = mended if mended
      end

      def find_recipe
        ways = [(Ways::FACTORY if @factory), Ways::MODEL, Ways::UNCHECKED, Ways::INSERT].compact
        ways.each do |way|
          first = Recipe.first(way)
          problem = try(first)
          @recipe = problem ? search(first, problem, TRIES_FOR_FIRST_ROW) : first
          return @recipe if @recipe

          @problem = @furthest if way == Ways::MODEL
        end
        nil
      end

      # The recipe with which the row was made, or nil.
      def search(start, problem, tries)
        @tries_left = tries
        @deadline = Clock.now + MOST_SEARCH_SECONDS
        @furthest = nil
        @seen = [problem.complaints]
        mend(start, problem).tap { @furthest ||= problem }
      end

      def mend(recipe, problem)
        Remedies.new(self, recipe, problem).to_a.each do |other|
          break if (@tries_left -= 1).negative? || Clock.now > @deadline

          outcome = try(other)
          return other unless outcome
          next if !outcome.past?(problem) || @seen.include?(outcome.complaints)

          @seen << outcome.complaints
          found = mend(other, outcome)
          return found if found
        end
        # Any other error is more likely that of a bad guess.
        @furthest ||= problem if problem.error.is_a?(ActiveRecord::RecordInvalid)
        nil
      end

      # Nil if the row was made. The attributes come first, since they may have other tables filled.
      def try(recipe)
        Problem.of do
          attributes = attributes(recipe)
          @filler.act_as(attributes[parents.owner&.name.to_s])
          @record = @model.transaction(requires_new: true) { recipe.way.store.call(@model, attributes, @factory) }
          raise ActiveRecord::RecordNotSaved, "a callback kept it from being saved" unless @record&.persisted?

          activate(attributes.slice(*@columns.deciding)) if @person
        end
      end

      # A callback may have left it waiting for a confirmation.
      def activate(values)
        @record.update_columns(values) if values.any?
      end

      def attributes(recipe)
        number, earlier, given = @row
        chosen = parents.of_row(number, earlier, recipe)
        picked = picks(recipe).to_h { |name, index| [name, @values.candidates(name, number)[index]] }
        collections = recipe.collections.to_h { |association| [association.name, members(association, recipe)] }
        chosen.merge(picked, stamps(number, chosen.values), collections).stringify_keys.merge(given)
      end

      def picks(recipe)
        content = recipe.bare ? [] : @columns.content
        content -= @factory.attributes if recipe.way == Ways::FACTORY
        (content | @columns.deciding).to_h { |name| [name, 0] }.merge(recipe.picks)
      end

      # People are old enough to be trusted. Other rows are recent, and younger than their parents.
      def stamps(number, parents)
        own = @filler.started_at - (@person ? 2.years : 2.days) + (number % 200 * 10).minutes
        of_parents = parents.filter_map { |parent| parent.try(:created_at) }.map { |time| time + 1.minute }
        time = @person ? own : [own, *of_parents].max.clamp(own, @filler.started_at)
        @columns.stamps.to_h { |name| [name, time] }
      end

      def members(association, recipe)
        number = @row.first
        return children(association, number) unless @links.joined?(association)

        pool = @filler.pool(association.klass)
        recipe.pinned.include?(association.name) ? pool.last(1) : pool.rotate(number).first(JOINED_ROWS)
      end

      def children(association, number)
        @children ||= {}
        maker = @children[association] ||= Maker.new(association.klass, @filler, without: association.foreign_key.to_s)
        association.collection? ? [maker.build(number)] : maker.build(number)
      end
    end
  end
end
