# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Workloads
    # The data that every trial of an app starts from: the user's own, copied, or a built-in app's, seeded.
    class AppData
      SEEDED_FILE = "storage/forum.sqlite3" #: String

      # @rbs @workload: Workload
      # @rbs @notify: ^(String) -> void
      # @rbs @servers: Hash[String, Postgres]

      #: (Rubies::Launch) -> String?
      def self.url_for(launch) = launch.env.fetch("DATABASE_URL") { ENV["DATABASE_URL"] }

      #: (Workload, notify: ^(String) -> void) -> void
      def initialize(workload, notify:)
        @workload = workload
        @notify = notify
        @servers = {}
      end

      #: (Array[Slot], Snapshot, key: String) -> void
      def prepare(slots, snapshot, key:)
        on_postgres, on_files = slots.partition { |slot| Postgres.url?(AppData.url_for(slot.launch)) && slot.gems.versions.key?("pg") }
        seed_file(on_files.fetch(0), snapshot, key) if @workload.builtin && !on_files.empty?
        return if @workload.shared_database && !@workload.builtin

        on_postgres.each_with_index do |slot, index|
          server = server_for(slot)
          slot.database = DatabaseCopy.new(server:, template: server.name_of("template"), name: server.name_of(format("%02d", index)))
        end
      end

      #: () -> void
      def close = @servers.each_value(&:close)

      private

      #: (Slot) -> Postgres
      def server_for(slot)
        url = AppData.url_for(slot.launch).to_s
        @servers.fetch(url) do
          server = @servers[url] = Postgres.new(url)
          check(server, slot)
          server.start(slot.plain_ruby, File.join(slot.folder, "janitor.log"))
          template = server.name_of("template")
          server.create(template, template: @workload.builtin ? nil : server.database)
          seed(slot, "DATABASE_URL" => server.url_of(template)) if @workload.builtin
          server
        end
      end

      #: (Postgres, Slot) -> void
      def check(server, slot)
        at = @workload.locations["env.DATABASE_URL"] || slot.launch.variant.location("env.DATABASE_URL")
        raise InputError.new("DATABASE_URL names no database to copy", at:) if server.database.empty? && !@workload.builtin
        return if server.local?(slot.plain_ruby.env)

        hint = "point it at a PostgreSQL on this machine"
        hint += ", or let trials write to that database with `shared_database: true`" unless @workload.builtin
        raise InputError.new("DATABASE_URL names a server on another host, where Railgauge makes no copies", at:, hint:)
      end

      #: (Slot, Snapshot, String) -> void
      def seed_file(slot, snapshot, key)
        unless AppData.url_for(slot.launch).to_s.empty?
          raise InputError.new("DATABASE_URL is not a PostgreSQL address", at: @workload.location, hint: "unset it, and the forum uses SQLite")
        end

        System::Cache.locked(System::Cache.path("data", key)) do |folder|
          cached = File.join(folder, File.basename(SEEDED_FILE))
          unless File.exist?(cached)
            seed(slot, {})
            System::AtomicFile.write(cached, File.binread(File.join(slot.stage.root, SEEDED_FILE)))
          end
          snapshot.add(SEEDED_FILE, cached)
        end
      end

      # Without Bootsnap, or one variant would start with a cache that the others lack.
      #: (Slot, Hash[String, String]) -> void
      def seed(slot, env)
        @notify.call("Seeding the data of #{@workload.name}")
        outcome = System::Child.capture(slot.plain_ruby("db/prepare.rb", env: env.merge("DISABLE_BOOTSNAP" => "1")), timeout_seconds: 600)
        raise MeasureError.new("could not seed the data of #{@workload.name}", details: outcome.tail) unless outcome.success
      end
    end
  end
end
