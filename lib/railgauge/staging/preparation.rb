# frozen_string_literal: true

module Railgauge
  module Staging
    # Brings every variant's copy of an app to the state that its trials start from: assets, `setup`, then migrations.
    class Preparation
      PIPELINES = %w[propshaft sprockets-rails].freeze #: Array[String]
      MANIFESTS = "public/assets/{.manifest.json,.sprockets-manifest-*.json,manifest-*.json}" #: String

      # @rbs @slots: Array[Slot]
      # @rbs @data: DataProvisioner
      # @rbs @notify: notify
      # @rbs @caveats: Array[Caveat]

      #: (Array[Slot], DataProvisioner, notify: notify) -> void
      def initialize(slots, data, notify:)
        @slots = slots
        @data = data
        @notify = notify
        @caveats = []
      end

      # The data is made once and shared, since seeds with any randomness would give each variant different rows.
      #: () -> Array[Caveat]
      def call
        @slots.group_by { |slot| DataProvisioner.url_for(slot.launch) }.each_value { |group| set_up(group) } unless workload.setup.empty?
        @slots.each { |slot| migrate(slot) } if workload.kind_traits.serves_http && @slots.any?(&:revision)
        @slots.select { |slot| uncompiled?(slot) }.group_by { |slot| [slot.revision, slot.launch.variant.gemfile] }.each_value { |group| compile(group) }
        @caveats
      end

      private

      #: () -> Workload
      def workload = @slots.fetch(0).workload

      #: (Array[Slot]) { (Slot) -> void } -> void
      def keeping(group)
        slot = group.fetch(0)
        @data.providing do
          slot.reset
          yield slot
        end
        slot.keep_for(group.drop(1))
      ensure
        slot&.services&.stop
      end

      #: (Array[Slot]) -> void
      def set_up(group)
        @notify.call("Setting up the data of #{workload.name}")
        keeping(group) { |slot| workload.setup.each { |words| Task.run(slot, words, purpose: "setup") } }
      end

      #: (Slot) -> bool
      def uncompiled?(slot)
        workload.kind_traits.serves_http && !workload.preset && slot.gems.versions.keys.intersect?(PIPELINES) && File.file?(File.join(slot.stage.root, "Rakefile")) &&
          Dir.glob(MANIFESTS, File::FNM_DOTMATCH, base: slot.stage.root).empty?
      end

      # The pages asked for may need no assets, and if they do, their error says so.
      #: (Array[Slot]) -> void
      def compile(group)
        @notify.call("Compiling the assets of #{workload.name}")
        slot = group.fetch(0)
        @data.providing do
          slot.reset
          Task.run(slot, Task.own("assets"), purpose: "compiling the assets")
        end
        changes = slot.stage.keep.select { |path, _| path.start_with?("public", "app/assets/builds") }
        group.drop(1).each { |other| other.stage.adopt(changes) }
      rescue MeasureError => error
        @notify.call("Going on without them: #{error.message}")
      end

      #: (Slot) -> void
      def migrate(slot)
        own = migrations(slot.stage.root)
        foreign = [*@slots.map { |other| other.stage.root }, workload.root].map { |root| migrations(root) }.reduce({}, :merge).except(*own.keys)
        return if (own.empty? && foreign.empty?) || !slot.gems.versions.key?("activerecord")
        return (doubt(slot, "the database is shared, so it was not migrated") unless foreign.empty?) if workload.shared_database

        @notify.call("Migrating the data of #{workload.name} for #{slot.name}")
        keeping([slot]) do
          failed = Task.run(slot, [*Task.own("migrate"), *foreign.values], purpose: "migrating the data").events("rollback_failed").first
          doubt(slot, "#{failed["migration"]} could not be rolled back") if failed
        end
      end

      # By version.
      #: (String) -> Hash[Integer, String]
      def migrations(root) = Dir.glob("db/migrate/[0-9]*_*.rb", base: root).to_h { |path| [File.basename(path).to_i, File.join(root, path)] }

      #: (Slot, String) -> void
      def doubt(slot, reason)
        message = "#{slot.name} may run on another revision's schema: #{reason}. What a migration changes may not show."
        @caveats << Caveat.new(code: "schema_differs", message:, workload: workload.name, variant: slot.name)
      end
    end
  end
end
