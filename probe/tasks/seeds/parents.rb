# frozen_string_literal: true

require_relative "names"

module RailgaugeProbe
  module Seeds
    # Gives each row of a model its parents. Rows go round the parents of the main association, so that neighbours in a
    # list have different ones, and no two rows have the same pair.
    class Parents
      # The round in which a row answers its parent's first.
      REPLY_ROUND = 2

      # The required association whose table was filled last, other than an owner. Nil if there is none.
      attr_reader :main
      # The first association with the model of the accounts.
      attr_reader :owner

      def initialize(links, associations, filler)
        @links = links
        @filler = filler
        @owners = filler.owners
        @own_kind, others = associations.partition { |association| links.own_kind?(association) }
        @people, @things = others.partition { |association| @owners.target_of?(association) && @owners.all.any? }
        @pools = @things.to_h { |association| [association, pool_of(association)] }
        @owner = @people.first
        @main = @things.select { |association| links.required?(association) }.max_by { |one| depth_of(one) }
      end

      def main_pool
        @pools.fetch(main, [])
      end

      # A required association with no row to lead to.
      def lacking
        @things.find { |association| @links.required?(association) && @pools[association].empty? }
      end

      def optional_names
        (@own_kind + @people + @things).reject { |association| @links.required?(association) }.map(&:name)
      end

      def pinnable_names
        (@things - [main]).select { |association| @links.required?(association) }.map(&:name)
      end

      # By the association's name. `earlier` are the rows that the table has been given so far.
      def of_row(number, earlier, recipe)
        round, place = main_pool.any? ? number.divmod(main_pool.size) : [0, number]
        chosen = main ? {main => main_pool[place]} : {}
        (@things - [main]).each do |association|
          turn = recipe.pinned.include?(association.name) ? -1 : place + round
          chosen[association] = thing(association, chosen, turn)
        end
        chosen.merge!(people(chosen[main], number, round, recipe.same_owner))
        @own_kind.each { |association| chosen[association] = relative(association, chosen, earlier, round) }
        chosen.compact.transform_keys(&:name).except(*recipe.dropped)
      end

      private

      # Polymorphic parents come in turn.
      def pool_of(association)
        pools = @links.targets(association).map { |target| @filler.pool(target) }
        longest = pools.map(&:size).max.to_i
        (0...longest).flat_map { |index| pools.filter_map { |pool| pool[index] } }
      end

      def depth_of(association)
        @links.targets(association).map { |target| @filler.depth_of(target) }.max.to_i
      end

      # Parents agree with each other: a vote's comment is one on the vote's story.
      def thing(association, chosen, turn)
        inherited = parent_of(chosen[main], association)
        return inherited if inherited

        pool = @pools[association]
        agreeing = pool.select { |record| agrees?(record, chosen) }
        agreeing = pool if agreeing.empty? && @links.required?(association)
        agreeing.rotate(turn).first
      end

      def agrees?(record, chosen)
        chosen.all? do |association, parent|
          key = association.foreign_key.to_s
          parent.nil? || !record.has_attribute?(key) || record[key].nil? || record[key] == parent.id
        end
      end

      def parent_of(record, association)
        same = record && record.class.reflect_on_association(association.name)
        record.association(same.name).reader if same&.belongs_to? && !association.polymorphic?
      end

      # A parent's first child has the parent's owner, and the later ones have others.
      def people(parent, number, round, same_owner)
        return {} unless owner

        first = owner_of(parent) || @owners.of_row(main_pool.any? ? number % main_pool.size : number)
        first = @owners.all.rotate(number).first if main.nil? && @links.one_each?(owner)
        first = @owners.after(first, round) unless same_owner
        turn = number / [@owners.accounts.size, 1].max % [@owners.all.size - 1, 1].max
        @people.each_with_index.to_h do |association, index|
          [association, (index.zero? || same_owner) ? first : @owners.after(first, index + turn)]
        end
      end

      def owner_of(record)
        return unless record

        association = Models.associations(record.class, :belongs_to).find { |one| @owners.target_of?(one) }
        association && @owners.all.find { |person| person.id == record[association.foreign_key] }
      end

      # A reply, or a person who was invited by another. Other rows stay at the top, where lists show them.
      def relative(association, chosen, earlier, round)
        return earlier[earlier.size / 2 - 1] if @owners.target_of?(association) && earlier.any?
        return unless main && round == REPLY_ROUND && Names::REPLY.match?(association.name)

        earlier.find { |record| record[main.foreign_key] == chosen[main].id }
      end
    end
  end
end
