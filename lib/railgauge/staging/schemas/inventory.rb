# frozen_string_literal: true

module Railgauge
  module Staging
    module Schemas
      # The migrations of every variant and of the working tree, any of which the data may have had.
      class Inventory
        # @rbs @by_variant: Hash[String, Array[Migration]]
        # @rbs @of_working_tree: Array[Migration]

        #: (Array[Slot]) -> void
        def initialize(slots)
          @by_variant = slots.to_h { |slot| [slot.name, Migration.all_in(slot.root)] }
          @of_working_tree = Migration.all_in(slots.fetch(0).workload.root)
        end

        #: (Slot) -> Array[Migration]
        def own(slot) = @by_variant.fetch(slot.name)

        # Those that a slot lacks, or has otherwise. The working tree's come first, so that a missing `down` can be
        # written there. But what it has merely edited is no revision's.
        #: (Slot) -> Array[Migration]
        def foreign(slot)
          own_paths = own(slot).map(&:path)
          unedited = @of_working_tree.reject { |migration| own_paths.include?(migration.path) }
          without(own(slot), unedited + of_variants).uniq(&:path)
        end

        # Those that some variants have and others do not, which makes them part of what is compared.
        #: () -> Array[Migration]
        def contested = @by_variant.values.flat_map { |migrations| without(migrations, of_variants) }.uniq(&:path)

        private

        #: () -> Array[Migration]
        def of_variants = @by_variant.values.flatten

        #: (Array[Migration], Array[Migration]) -> Array[Migration]
        def without(unwanted, migrations)
          known = unwanted.group_by(&:identity)
          migrations.reject { |migration| known.key?(migration.identity) }
        end
      end
    end
  end
end
