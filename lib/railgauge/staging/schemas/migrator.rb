# frozen_string_literal: true

module Railgauge
  module Staging
    module Schemas
      # Brings one variant's copy of the data to its own schema, or refuses the migration that is in the way.
      class Migrator
        # A workload that has `reset` may see to its schema there.
        UNREACHED_HINT = "Railgauge runs what `rake db:migrate` runs, and Sequel's migrations on the database that " \
          "config.ru opens; run any other with the workload's `reset`" #: String
        STUCK_HINT = "give it a `down` in the working tree, or start from data that has not had it" #: String
        EDITED_HINT = "start from data that has not had it, or make the change a new migration" #: String

        attr_reader :caveats #: Array[Caveat]

        # @rbs @slot: Slot
        # @rbs @workload: Workload
        # @rbs @own: Array[Migration]
        # @rbs @foreign: Array[Migration]
        # @rbs @contested_paths: Array[String]

        #: (Slot, Inventory) -> void
        def initialize(slot, inventory)
          @slot = slot
          @workload = slot.workload
          @own = inventory.own(slot)
          @foreign = inventory.foreign(slot)
          @contested_paths = inventory.contested.map(&:path)
          @caveats = []
        end

        # Whether `call` will run anything.
        #: () -> bool
        def needed? = libraries.any? && !@workload.shared_database

        # Gives whether the result came from the cache.
        #: (DataProvisioner) -> bool
        def call(data)
          doubt_shared_database if libraries.any? && @workload.shared_database
          needed? && migrate(data)
        rescue Error => error
          raise if surely_uses_data?

          doubt(error.message)
          false
        end

        private

        #: (DataProvisioner) -> bool
        def migrate(data)
          details = libraries.flat_map { |library| words_for(library) { |file| System::Cache.key(File.binread(file)) } }
          step = Cached::Step.new(@slot, Cached::Kind::MIGRATION, details, known_files: @foreign.map(&:file))
          reports = data.retry_with_copies { step.call { libraries.to_h { |library| [library, run(library)] } } }
          reports.each { |library, report| check(report, library) }
          step.from_cache?
        end

        # A rollback may fail by bad luck.
        #: (String) -> ProbeClient::MigrationReport
        def run(library)
          task = Task.new(@slot, words_for(library) { |file| file }, purpose: "migrating the data")
          task.run.events.migration_report.tap { |report| @slot.trail&.spoil if report.stuck.any? }
        end

        # The block gives the word for the file of another revision's migration.
        #: (String) { (String) -> String } -> Array[String]
        def words_for(library)
          foreign = of_library(library, @foreign).flat_map { |migration| [migration.path, yield(migration.file)] }
          folders = of_library(library, @own).map { |migration| File.dirname(migration.path) }.uniq
          [*Task.probe_words("migrate"), library, *folders, "--", *foreign]
        end

        # Those that have work to do. Only Active Record under an app is asked for what is pending in all revisions.
        #: () -> Array[String]
        def libraries
          wanted = (@own + @foreign).select do |migration|
            next contested?(migration.path) unless @workload.kind_traits.serves_http

            migration.library == "activerecord" || contested?(migration.path) || @foreign.include?(migration)
          end
          wanted.map(&:library).uniq.select { |library| @slot.gems.versions.key?(library) }
        end

        # A script may lie in an app whose database it never opens, and which this machine does not have.
        #: () -> bool
        def surely_uses_data? = @workload.kind_traits.serves_http

        #: (String, Array[Migration]) -> Array[Migration]
        def of_library(library, migrations) = migrations.select { |migration| migration.library == library }

        #: (String) -> bool
        def contested?(path) = @contested_paths.include?(path)

        #: (ProbeClient::MigrationReport, String) -> void
        def check(report, library)
          report.stuck.each do |path, cause|
            object("#{path} could not be rolled back (#{cause})", fatal: contested?(path), hint: STUCK_HINT)
          end
          report.edited.select { |path| contested?(path) }.each do |path|
            object("its data has had #{path}, which differs between the revisions", fatal: newest?(path),
              hint: EDITED_HINT)
          end
          unreached(report, library).first(1).each do |path|
            object("no database of the app takes #{path}", fatal: @workload.reset.empty?, hint: UNREACHED_HINT)
          end
        end

        #: (ProbeClient::MigrationReport, String) -> Array[String]
        def unreached(report, library)
          paths = of_library(library, @own).map(&:path).select { |path| contested?(path) }
          paths.reject { |path| report.folders.include?(File.dirname(path)) }
        end

        # An older one has long run in production, where an edit to it changes no schema either.
        #: (String) -> bool
        def newest?(path)
          beside_it = @own.select { |migration| File.dirname(migration.path) == File.dirname(path) }
          beside_it.none? { |migration| migration.version > File.basename(path).to_i }
        end

        #: (String, fatal: bool, hint: String) -> void
        def object(problem, fatal:, hint:)
          return doubt(problem) unless fatal && surely_uses_data?

          message = "variant #{@slot.name} cannot have its own schema: #{problem}"
          raise InputError.new(message, at: @slot.variant.location("ref"), hint:, variant: @slot.name)
        end

        #: () -> void
        def doubt_shared_database
          doubt("the database is shared, so it was not migrated") if @foreign.any?
        end

        #: (String) -> void
        def doubt(reason)
          message = "#{@slot.name} may run on another revision's schema: #{reason}. " \
            "What a migration changes may not show."
          caveats << Caveat.new(code: "schema_differs", message:, workload: @workload.name, variant: @slot.name)
        end
      end
    end
  end
end
