# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Staging
    # Gives every variant its own databases and caches: those that DATABASE_URL names, and any that the app turns out to want.
    class DataProvisioner
      SEEDED_FILE = "storage/forum.sqlite3" #: String
      # The key of the copy that DATABASE_URL is pointed at.
      FROM_URL = "DATABASE_URL" #: String
      # Through these, `db:drop` would reach the user's own databases.
      MAINTENANCE = %w[postgres template1].freeze #: Array[String]
      MOST_COPIES = 16 #: Integer

      # @rbs @workload: Workload
      # @rbs @notify: notify
      # @rbs @slots: Array[Slot]
      # @rbs @servers: Array[Datastores::Postgres]
      # @rbs @provided: Integer

      #: (Rubies::Launch) -> String?
      def self.url_for(launch) = launch.env.fetch("DATABASE_URL") { ENV["DATABASE_URL"] }

      #: (Workload, notify: notify) -> void
      def initialize(workload, notify:)
        @workload = workload
        @notify = notify
        @slots = []
        @servers = []
        @provided = 0
      end

      #: (Array[Slot], key: String) -> void
      def prepare(slots, key:)
        @slots = slots
        return if @workload.builtin && !@workload.kind_traits.serves_http

        on_postgres, on_files = slots.partition { |slot| Datastores::Postgres.url?(DataProvisioner.url_for(slot.launch)) && slot.gems.versions.key?("pg") }
        seed_file(on_files, key) if @workload.builtin && !on_files.empty?
        return if @workload.shared_database && !@workload.builtin

        on_postgres.group_by { |slot| DataProvisioner.url_for(slot.launch).to_s }.each { |url, group| copy_postgres(FROM_URL, url, group.fetch(0), group) }
      end

      # Runs the block again for as long as it stops for want of a copy that can be made.
      #: [T] () { () -> T } -> T
      def providing
        yield
      rescue CopyWanted => wanted
        refuse(wanted, "it asks for more than #{MOST_COPIES}") if (@provided += 1) > MOST_COPIES
        provide(wanted, wanted.request.fetch("kind"))
        retry
      end

      #: () -> void
      def close
        @slots.each { |slot| slot.services.stop }
        @servers.each(&:close)
      end

      private

      #: (CopyWanted, String) -> void
      def provide(wanted, kind)
        if Datastores::CacheServer::PROGRAMS.key?(kind)
          @slots.all? { |slot| slot.services.add(kind) } or
            refuse(wanted, "install #{Datastores::CacheServer::PROGRAMS.fetch(kind).first}, and each trial gets its own; or let trials write to the app's with `shared_cache: true`")
          @notify.call("Each trial of #{@workload.name} gets its own empty #{kind}")
        elsif (name = wanted.request.dig("connection", "dbname"))
          refuse(wanted, "Railgauge makes the databases itself; leave db:create, db:drop and db:reset out of `setup`") if MAINTENANCE.include?(name)
          copy_postgres(wanted.request.fetch("original"), Datastores::Postgres.url_of(wanted.request.fetch("connection")), wanted.slot, @slots)
        else
          refuse(wanted, "let trials write to it with `#{kind.start_with?("Redis") ? "shared_cache" : "shared_database"}: true`, and restore it with `reset:`")
        end
      end

      #: (CopyWanted, String) -> bot
      def refuse(wanted, hint) = raise(InputError.new(wanted.message, at: @workload.location, hint:))

      # The user's database is read once, so that it may go on being used.
      #: (String, String, Slot, Array[Slot]) -> void
      def copy_postgres(key, url, asker, slots)
        server = Datastores::Postgres.new(url)
        check(server, asker)
        @servers << server
        server.start(asker.plain_ruby, File.join(asker.folder, "janitor.log"))
        template = server.new_name
        @notify.call("Copying the PostgreSQL database #{server.database}") unless @workload.builtin
        server.create(template, template: @workload.builtin ? nil : server.database, optional: !@workload.setup.empty?)
        seed(asker, "DATABASE_URL" => server.url_of(template)) if @workload.builtin
        slots.each { |slot| slot.databases[key] = Datastores::DatabaseCopy.new(server:, template:, name: server.new_name) }
      end

      #: (Datastores::Postgres, Slot) -> void
      def check(server, slot)
        at = slot.launch.variant.locations["env.DATABASE_URL"] || @workload.location("env.DATABASE_URL")
        raise InputError.new("DATABASE_URL names no database to copy", at:) if server.database.empty? && !@workload.builtin
        return if server.local?(slot.plain_ruby.env)

        hint = "point DATABASE_URL at a PostgreSQL on this machine"
        hint += ", or let trials write to that database with `shared_database: true`" unless @workload.builtin
        raise InputError.new("the database of #{@workload.name} is on another host, where Railgauge makes no copies", at:, hint:)
      end

      #: (Array[Slot], String) -> void
      def seed_file(slots, key)
        slot = slots.fetch(0)
        unless DataProvisioner.url_for(slot.launch).to_s.empty?
          raise InputError.new("DATABASE_URL is not a PostgreSQL address", at: @workload.location, hint: "unset it, and the forum uses SQLite")
        end

        System::Cache.locked(System::Cache.path("data", key)) do |folder|
          cached = File.join(folder, File.basename(SEEDED_FILE))
          unless File.exist?(cached)
            seed(slot, {})
            System::AtomicFile.write(cached, File.binread(File.join(slot.stage.root, SEEDED_FILE)))
          end
          slots.each { |each| each.stage.adopt(File.dirname(SEEDED_FILE) => folder, SEEDED_FILE => cached) }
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
