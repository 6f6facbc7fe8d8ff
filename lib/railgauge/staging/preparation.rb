# frozen_string_literal: true

module Railgauge
  module Staging
    # Brings every variant's copy of an app to the state that its trials start from: builds, `setup`, `rows`,
    # migrations, then assets.
    class Preparation
      PIPELINES = %w[propshaft sprockets-rails].freeze #: Array[String]
      MANIFESTS = "public/assets/{.manifest.json,.sprockets-manifest-*.json,manifest-*.json}" #: String
      ASSET_FOLDERS = %w[public app/assets/builds].freeze #: Array[String]

      # @rbs @slots: Array[Slot]
      # @rbs @workload: Workload
      # @rbs @data: DataProvisioner
      # @rbs @notify: notify
      # @rbs @caveats: Array[Caveat]

      #: (Array[Slot], DataProvisioner, notify: notify) -> void
      def initialize(slots, data, notify:)
        @slots = slots
        @workload = slots.fetch(0).workload
        @data = data
        @notify = notify
        @caveats = []
      end

      #: () -> Array[Caveat]
      def call
        Native::Builds.new(@slots, notify: @notify).each { |build| build.call(@data) }
        @data.provide_remembered
        set_up_data if @workload.setup.any?
        grow_data if @workload.grows?
        migrate_data if @slots.any? { |slot| slot.revision || patches_schema?(slot) }
        return @caveats unless @workload.kind_traits.serves_http

        @caveats.concat(PumaSizes.new(@slots, @data, notify: @notify).call)
        compile_assets
        @caveats
      end

      private

      # The data is made once and shared, since seeds with any randomness would give each variant different rows.
      #: () -> void
      def set_up_data
        @slots.group_by(&:data_origin).each_value do |group|
          @notify.call("Setting up the data of #{@workload.name}")
          Seeding::DataSetup.new(group.fetch(0), @data, notify: @notify).call(group.drop(1))
        end
      end

      # Before the migrations, so that every variant has the same rows under its own schema.
      #: () -> void
      def grow_data
        @slots.select { |slot| slot.variant.grows }.group_by(&:data_origin).each_value do |group|
          growth = Rows::Growth.new(group, notify: @notify)
          @notify.call("Growing the tables of #{@workload.name}")
          outcome = growth.prepare(@data)
          group.each { |slot| slot.grown_rows = outcome.counts }
          @caveats |= outcome.caveats
        end
      end

      #: (Slot) -> bool
      def patches_schema?(slot) = slot.patched_paths.any? { |path| Schemas::Migration.at(path, root: slot.root) }

      #: () -> void
      def migrate_data
        inventory = Schemas::Inventory.new(@slots)
        migrators = @slots.to_h { |slot| [slot, Schemas::Migrator.new(slot, inventory)] }
        migrators.each do |slot, migrator|
          @notify.call("Migrating the data of #{@workload.name} for #{slot.name}") if migrator.needed?
        end
        note_cached("migrated data", Lineup.results(@slots) { |slot| migrators.fetch(slot).call(@data) })
        @caveats.concat(migrators.values.flat_map(&:caveats))
      end

      #: () -> void
      def compile_assets
        uncompiled = @slots.select { |slot| needs_assets?(slot) }
        groups = uncompiled.group_by { |slot| [slot.source, slot.variant.gemfile] }.values
        return if groups.empty?

        @notify.call("Compiling the assets of #{@workload.name}")
        others = groups.to_h { |group| [group.fetch(0), group.drop(1)] }
        note_cached("assets", Lineup.results(others.keys) { |slot| compile_assets_in(slot, others.fetch(slot)) })
      end

      #: (Slot) -> bool
      def needs_assets?(slot)
        return false if @workload.preset
        return false unless slot.gems.versions.keys.intersect?(PIPELINES)
        return false unless File.file?(File.join(slot.root, "Rakefile"))

        Dir.glob(MANIFESTS, File::FNM_DOTMATCH, base: slot.root).empty?
      end

      # A failure is passed over: the pages asked for may need no assets, and if they do, their error says so.
      # Gives whether they came from the cache.
      #: (Slot, Array[Slot]) -> bool
      def compile_assets_in(slot, others)
        words = Task.probe_words("assets")
        step = Cached::Step.new(slot, Cached::Kind::ASSETS, words)
        @data.retry_with_copies do
          step.call do
            Task.new(slot, words, purpose: "compiling the assets").run
            nil
          end
        end
        assets = step.changes.select { |path, _| path.start_with?(*ASSET_FOLDERS) }
        others.each { |other| other.app_copy.adopt_changes(assets) }
        step.from_cache?
      rescue MeasureError => error
        @notify.call("Going on without them: #{error.message}")
        false
      end

      #: (String, Hash[Slot, bool]) -> void
      def note_cached(what, cached)
        names = cached.select { |_slot, taken| taken }.keys.map(&:name)
        @notify.call("Took the #{what} of #{@workload.name} for #{names.join(" and ")} from the cache") if names.any?
      end
    end
  end
end
