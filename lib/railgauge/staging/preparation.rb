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
        Native::Builds.new(@slots, notify: @notify).each { |slot, build| change_start_of([slot]) { build.call } }
        set_up_data if @workload.setup.any?
        grow_data if @workload.grows?
        migrate_data if @slots.any?(&:revision)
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
          change_start_of(group) { |slot| Seeding::DataSetup.new(slot, notify: @notify).call }
        end
      end

      # Before the migrations, so that every variant has the same rows under its own schema.
      #: () -> void
      def grow_data
        @slots.group_by(&:data_origin).each_value do |group|
          growth = Rows::Growth.new(group, notify: @notify)
          @notify.call("Growing the tables of #{@workload.name}")
          change_start_of(group) do
            outcome = growth.call
            group.each { |slot| slot.grown_rows = outcome.counts }
            @caveats |= outcome.caveats
          end
        end
      end

      #: () -> void
      def migrate_data
        inventory = Schemas::Inventory.new(@slots)
        @slots.each do |slot|
          migrator = Schemas::Migrator.new(slot, inventory)
          migrator.call do
            @notify.call("Migrating the data of #{@workload.name} for #{slot.name}")
            change_start_of([slot]) { migrator.migrate }
          end
          @caveats.concat(migrator.caveats)
        end
      end

      #: () -> void
      def compile_assets
        uncompiled = @slots.select { |slot| needs_assets?(slot) }
        groups = uncompiled.group_by { |slot| [slot.revision, slot.variant.gemfile] }
        groups.each_value { |group| compile_assets_of(group) }
      end

      #: (Slot) -> bool
      def needs_assets?(slot)
        return false if @workload.preset
        return false unless slot.gems.versions.keys.intersect?(PIPELINES)
        return false unless File.file?(File.join(slot.root, "Rakefile"))

        Dir.glob(MANIFESTS, File::FNM_DOTMATCH, base: slot.root).empty?
      end

      # A failure is passed over: the pages asked for may need no assets, and if they do, their error says so.
      #: (Array[Slot]) -> void
      def compile_assets_of(group)
        @notify.call("Compiling the assets of #{@workload.name}")
        slot = group.fetch(0)
        from_start(slot) { Task.new(slot, Task.probe_words("assets"), purpose: "compiling the assets").run }
        assets = slot.app_copy.keep_changes.select { |path, _| path.start_with?(*ASSET_FOLDERS) }
        group.drop(1).each { |other| other.app_copy.adopt_changes(assets) }
      rescue MeasureError => error
        @notify.call("Going on without them: #{error.message}")
      end

      # What the block does in the first slot becomes the start of every trial of the group.
      #: (Array[Slot]) { (Slot) -> void } -> void
      def change_start_of(group)
        slot = group.fetch(0)
        begin
          from_start(slot) { yield slot }
          slot.keep_as_start(group.drop(1))
        ensure
          slot.stop_trial
        end
      end

      #: (Slot) { () -> void } -> void
      def from_start(slot)
        @data.retry_with_copies do
          slot.reset
          yield
        end
      end
    end
  end
end
