# frozen_string_literal: true

module Railgauge
  module Staging
    # Seeds the data of a built-in app: in a SQLite file that is cached, or in the copies on a database server.
    class BuiltinData
      SEEDED_FILE = "storage/forum.sqlite3" #: String
      TIMEOUT_SECONDS = 600 #: Integer

      # @rbs @workload: Workload
      # @rbs @notify: notify

      #: (Workload, notify: notify) -> void
      def initialize(workload, notify:)
        @workload = workload
        @notify = notify
      end

      # `key` changes with the app's files.
      #: (Array[Slot], key: String) -> void
      def seed_files(slots, key:)
        first = slots.fetch(0)
        refuse_url unless first.database_url.to_s.empty?

        System::Cache.locked(System::Cache.path("data", key)) do |folder|
          cached = File.join(folder, File.basename(SEEDED_FILE))
          fill_cache(cached, first) unless File.exist?(cached)
          changes = {File.dirname(SEEDED_FILE) => folder, SEEDED_FILE => cached}
          slots.each { |slot| slot.app_copy.adopt_changes(changes) }
        end
      end

      # The slots have empty copies on one server.
      #: (Array[Slot]) -> void
      def seed_database(slots)
        first = slots.fetch(0)
        first.resources.start_trial
        run_seeds(first)
        first.resources.keep_as_start(slots.drop(1).map(&:resources))
      end

      private

      #: () -> bot
      def refuse_url
        hint = "unset it, and the forum uses SQLite"
        raise InputError.new("DATABASE_URL is not a PostgreSQL address", at: @workload.location, hint:)
      end

      #: (String, Slot) -> void
      def fill_cache(cached, slot)
        run_seeds(slot)
        System::AtomicFile.write(cached, File.binread(File.join(slot.root, SEEDED_FILE)))
      end

      # Without Bootsnap, or one variant would start with a cache that the others lack.
      #: (Slot) -> void
      def run_seeds(slot)
        @notify.call("Seeding the data of #{@workload.name}")
        command = slot.commands.plain_ruby("db/prepare.rb", env: slot.resources.env.merge("DISABLE_BOOTSNAP" => "1"))
        outcome = System::Child.capture(command, timeout_seconds: TIMEOUT_SECONDS)
        return if outcome.success

        raise MeasureError.new("could not seed the data of #{@workload.name}", details: outcome.tail)
      end
    end
  end
end
