# frozen_string_literal: true

module Railgauge
  module Staging
    # Gives every variant its own databases and caches: those that DATABASE_URL names, and any that the program turns
    # out to want.
    class DataProvisioner
      MOST_COPIES = 16 #: Integer
      URL_KEY = "env.DATABASE_URL" #: String

      # @rbs @workload: Workload
      # @rbs @notify: notify
      # @rbs @stores: Array[Datastores::Stores::_Datastore]
      # @rbs @slots: Array[Slot]
      # @rbs @request_count: Integer
      # @rbs @lock: Thread::Mutex
      # @rbs @memories: Array[Cached::WantedCopies]
      # @rbs @provided: Array[ProbeClient::CopyRequest]

      #: (Rubies::Launch) -> String?
      def self.url_for(launch) = launch.env.fetch("DATABASE_URL") { ENV["DATABASE_URL"] }

      #: (Workload, notify: notify, ?stores: Array[Datastores::Stores::_Datastore]) -> void
      def initialize(workload, notify:, stores: Datastores::Stores.for(workload, notify:))
        @workload = workload
        @notify = notify
        @stores = stores
        @slots = []
        @request_count = 0
        @lock = Mutex.new
        @memories = []
        @provided = []
      end

      # Copies what is known before any program has run.
      #: (Array[Slot], files: VariantFiles) -> void
      def prepare(slots, files:)
        @slots = slots
        if @workload.builtin
          seed_builtin(files) if @workload.kind_traits.serves_http
        elsif @workload.shared_database
          slots.each { |slot| open_database(slot) }
        else
          slots_by_url.each { |group| copy_from_url(group) }
        end
      end

      # Copies what the same programs wanted in an earlier run. One that still needs a copy which cannot be had will
      # ask for it, and have its error then.
      #: () -> void
      def provide_remembered
        return unless @slots.all? { |slot| Cached::WantedCopies.possible?(slot) }

        @memories = @slots.map { |slot| Cached::WantedCopies.new(slot) }
        askers = @memories.each_with_index.flat_map { |memory, index| memory.requests.product([@slots.fetch(index)]) }
        askers.uniq(&:first).each do |request, asker|
          provide(request, asker:) unless @provided.include?(request)
        rescue Error
          next
        end
      end

      # Runs the block again for as long as it stops for want of a copy that can be made. A block that runs beside it
      # may have had that very copy made meanwhile.
      #: [T] () { () -> T } -> T
      def retry_with_copies
        provided_before = @provided.size
        yield
      rescue CopyWanted => wanted
        @lock.synchronize { provide_and_remember(wanted) if @provided.size == provided_before }
        retry
      end

      #: () -> void
      def close
        @slots.each(&:stop_trial)
        @stores.each(&:close)
      end

      private

      #: (VariantFiles) -> void
      def seed_builtin(files)
        data = BuiltinData.new(@workload, notify: @notify)
        groups = slots_by_url
        on_files = @slots - groups.flatten
        data.seed_files(on_files, key: files.key) if on_files.any?
        groups.each do |group|
          copy_from_url(group)
          data.seed_database(group)
        end
      end

      #: (Slot) -> void
      def open_database(slot)
        addresses = Datastores::DatabaseAddresses.new(slot.database_url.to_s, env: ENV.to_h.merge(slot.launch.env))
        slot.resources.add(Datastores::SharedServer.new(addresses.to_a))
      end

      # The slots whose DATABASE_URL can be copied, in groups that name the same database.
      #: () -> Array[Array[Slot]]
      def slots_by_url
        on_servers = @slots.select { |slot| store_for(url_request(slot)) }
        on_servers.group_by(&:database_url).values
      end

      #: (Slot) -> ProbeClient::CopyRequest
      def url_request(slot) = ProbeClient::CopyRequest.for_url(slot.database_url, gems: slot.gems.versions.keys)

      #: (Array[Slot]) -> void
      def copy_from_url(group)
        asker = group.fetch(0)
        make_copies(url_request(asker), group, asker:)
      end

      #: (CopyWanted) -> void
      def provide_and_remember(wanted)
        provide(wanted.request, asker: wanted.slot)
        @memories.each { |memory| memory.keep(@provided) }
      end

      #: (ProbeClient::CopyRequest, asker: Slot) -> void
      def provide(request, asker:)
        @request_count += 1
        raise request.refusal(@workload, hint: "it asks for more than #{MOST_COPIES}") if @request_count > MOST_COPIES

        shared_cache = @workload.shared_cache && request.addresses.any?
        shared_cache ? open_cache(request) : make_copies(request, @slots, asker:)
        @provided += [request]
      end

      #: (ProbeClient::CopyRequest) -> void
      def open_cache(request)
        @notify.call("Trials of #{@workload.name} share the #{request.kind} at #{request.addresses.join(", ")}")
        @slots.each { |slot| slot.resources.add(Datastores::SharedServer.new(request.addresses)) }
      end

      #: (ProbeClient::CopyRequest, Array[Slot], asker: Slot) -> void
      def make_copies(request, slots, asker:)
        store = store_for(request)
        raise request.refusal(@workload, hint: sharing_hint(request)) unless store

        located = request.with(at: asker.variant.locations[URL_KEY] || @workload.location(URL_KEY))
        copies = store.make_copies(located, folders: slots.map(&:folder), ruby: asker.commands.plain_ruby)
        slots.each_with_index { |slot, index| slot.resources.add(copies.fetch(index)) }
      end

      #: (ProbeClient::CopyRequest) -> Datastores::Stores::_Datastore?
      def store_for(request) = @stores.find { |store| store.handles?(request) }

      # The first way out is never to write to what the app uses now.
      #: (ProbeClient::CopyRequest) -> String
      def sharing_hint(request)
        if request.kind.start_with?("Redis")
          "point the app at a single Redis, and each trial gets its own; " \
            "or at a cluster made for benchmarks, with `shared_cache: true`"
        elsif @workload.shared_database
          "`shared_database` opens only the server of DATABASE_URL. Point the app at that one, " \
            "or at another made for benchmarks, and list it under `allow`"
        else
          "make a database for benchmarks, name it in DATABASE_URL under `env`, " \
            "and add `shared_database: true` and a `reset:` command that restores it"
        end
      end
    end
  end
end
