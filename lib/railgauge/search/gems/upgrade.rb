# frozen_string_literal: true

module Railgauge
  module Search
    module Gems
      # The gems in which two lock files differ, and which of them cannot move without which.
      class Upgrade
        attr_reader :before #: LockFile
        attr_reader :after #: LockFile
        # Those that were added, removed or changed.
        attr_reader :names #: Array[String]

        # @rbs @companions: Hash[String, Array[String]]

        #: (LockFile, LockFile) -> void
        def initialize(before, after)
          @before = before
          @after = after
          @names = (before.gems.keys | after.gems.keys).select { |name| changed?(name) }.sort
          @companions = names.to_h { |name| [name, (names - [name]).select { |other| drags?(name, other) }] }
        end

        # Those that move together, in an order in which none needs a later one.
        #: () -> Array[Array[String]]
        def groups
          by_all_that_move = names.group_by { |name| completed([name]) }
          by_all_that_move.sort_by { |all, own| [all.size, own.fetch(0)] }.map { |_all, own| own }
        end

        # With all that must move when they do.
        #: (Array[String]) -> Array[String]
        def completed(some)
          all = some.uniq
          all.each { |name| all.concat(@companions.fetch(name) - all) }
          all.sort
        end

        private

        #: (String) -> bool
        def changed?(name)
          both = [before.gems[name], after.gems[name]]
          both.compact.none?(&:local?) && both.map { |gem| gem&.label }.uniq.size > 1
        end

        # Whether moving one gem alone would leave a lock file that Bundler refuses, or would come to nothing.
        #: (String, String) -> bool
        def drags?(name, other)
          moved = after.gems[name]
          staying = before.gems[other]
          return staying&.needs&.key?(name) == true unless moved
          return true if moved.needs.key?(other) && staying.nil?
          return true if only_came_for?(name, other) || same_repository?(moved, after.gems[other])

          !moved.accepts?(staying) || staying&.accepts?(moved) == false
        end

        # A new gem that the Gemfile does not name is installed only with one that needs it.
        #: (String, String) -> bool
        def only_came_for?(name, other)
          return false if before.gems.key?(name) || after.wanted.include?(name)

          names.select { |candidate| after.gems[candidate]&.needs&.key?(name) } == [other]
        end

        #: (LockedGem, LockedGem?) -> bool
        def same_repository?(one, other) = one.source.start_with?("GIT") && one.source == other&.source
      end
    end
  end
end
