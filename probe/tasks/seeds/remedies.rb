# frozen_string_literal: true

module RailgaugeProbe
  module Seeds
    # The changes to a recipe that may get a refused row past its first complaint, the likeliest first.
    class Remedies
      def initialize(maker, recipe, problem)
        @maker = maker
        @recipe = recipe
        @problem = problem
        @complaint = problem.complaints.first
      end

      def to_a
        (of_association + blamed_attributes.flat_map { |name| other_values(name) } + guesses).uniq - [@recipe]
      end

      private

      def of_association
        name = @complaint.attribute.to_s.sub(/_ids?\z/, "")
        optional = @maker.parents.optional_names.select { |parent| parent.to_s == name }
        collections = @maker.links.collections.select { |one| one.name.to_s.singularize == name.singularize }
        added = collections.map { |association| with(association) }
        pins = @recipe.collections.map(&:name) + @maker.parents.pinnable_names.select { |parent| parent.to_s == name }
        optional.map { |parent| without([parent]) } + added + pins.map { |one| pinning(one) }
      end

      def blamed_attributes
        attribute = @complaint.attribute
        return [attribute].select { |name| @maker.settable?(name) } if attribute
        return [] unless @problem.error.is_a?(ActiveRecord::ActiveRecordError)

        named = @maker.rules.blamed_in(@problem.error.message)
        named |= @maker.rules.unique_columns if @problem.error.is_a?(ActiveRecord::RecordNotUnique)
        named.select { |name| @maker.settable?(name) }
      end

      def other_values(name)
        @maker.values.candidates(name, 0).each_index.map { |index| @recipe.picking(name, index) }
      end

      # For a complaint that names nothing, or whose cause lies elsewhere.
      def guesses
        optional = @maker.parents.optional_names - @recipe.dropped
        joined = @maker.links.collections.select { |association| @maker.links.joined?(association) }
        mentioned = @maker.links.collections.select { |association| mentioned?(association) }
        [
          *mentioned.sort_by { |association| joined.include?(association) ? 0 : 1 }.map { |one| with(one) },
          @recipe.with(same_owner: true),
          *optional.map { |parent| without([parent]) },
          *optional.map { |parent| without(optional - [parent]) },
          without(optional),
          @recipe.with(bare: true),
          *@maker.parents.pinnable_names.map { |parent| pinning(parent) },
          *joined.map { |association| with(association) }
        ]
      end

      def mentioned?(association)
        @complaint.text.to_s.downcase.match?(/\b#{Regexp.escape(association.name.to_s.singularize.tr("_", " "))}/)
      end

      def without(names)
        @recipe.with(dropped: @recipe.dropped | names)
      end

      def pinning(name)
        @recipe.with(pinned: @recipe.pinned | [name])
      end

      def with(association)
        @recipe.with(collections: @recipe.collections | [association])
      end
    end
  end
end
