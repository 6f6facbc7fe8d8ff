# frozen_string_literal: true

module Railgauge
  module Datastores
    # Gives each variant throwaway copies of a database, on the user's own server. It never writes to the original.
    # A subclass says which requests it `handles?`, and has the private methods that raise here.
    class ServerStore
      # @rbs!
      #   interface _Url
      #     def database: () -> String
      #     def at: (host: String, port: Integer) -> _Url
      #     def url_of: (String) -> String
      #     def to_s: () -> String
      #   end

      # @rbs @workload: Workload
      # @rbs @notify: notify
      # @rbs @janitors: Array[Janitor]
      # @rbs @copies: Hash[[String, String], Hash[String, DatabaseCopy]] -- by server and database, and then by folder
      # @rbs @templates: Hash[[String, String, String], [Janitor, String]] -- by server, database and role

      #: (Workload, notify: notify) -> void
      def initialize(workload, notify:)
        @workload = workload
        @notify = notify
        @janitors = []
        @copies = {}
        @templates = {}
      end

      # One copy for each folder, however the program spells its server. `ruby` is in the bundle that has the driver.
      #: (ProbeClient::CopyRequest, folders: Array[String], ruby: System::Command) -> Array[Resource]
      def make_copies(request, folders:, ruby:)
        url = parse(address_in(request))
        refuse_database(request, url.database) unless @workload.builtin
        janitor = Janitor.new(program, ruby:, url: for_janitor(url), log: File.join(folders.fetch(0), "janitor.log"))
        @janitors << janitor
        original = locate(url, janitor, at: request.at)

        key = request.original.to_s
        copies = copies_of(original, key:, janitor:, folders:)
        janitor.close if @templates.values.none? { |maker, _template| maker.equal?(janitor) }
        copies.map { |copy| (copy.key == key) ? copy : DatabaseAlias.new(key, copy:) }
      end

      #: () -> void
      def close = @janitors.each(&:close)

      private

      #: () -> Janitor::Program
      def program = raise(NotImplementedError)

      # The request's database as a URL.
      #: (ProbeClient::CopyRequest) -> String
      def address_in(_request) = raise(NotImplementedError)

      #: (String) -> _Url
      def parse(_address) = raise(NotImplementedError)

      # The janitor's DATABASE_URL.
      #: (_Url) -> String
      def for_janitor(_url) = raise(NotImplementedError)

      # For a server on which some databases cannot be copied.
      #: (ProbeClient::CopyRequest, String) -> void
      def refuse_database(_request, _database) = nil

      # With the server spelt out, or Rails would take it from production's entry in database.yml. A built-in workload
      # stands for no database of the user's.
      #: (_Url, Janitor, at: Location?) -> Original
      def locate(url, janitor, at:)
        AllowedServers.new(@workload).check(janitor.servers, at:)
        server = janitor.server
        located = url.at(host: server.host, port: server.port)
        Original.new(url: @workload.builtin ? parse(located.url_of("")) : located, server:, remote: !server.local?)
      end

      #: (Original, key: String, janitor: Janitor, folders: Array[String]) -> Array[DatabaseCopy]
      def copies_of(original, key:, janitor:, folders:)
        copies = @copies[[original.server.identity, original.url.database]] ||= {}
        lacking = folders - copies.keys
        lacking.each do |folder|
          maker, template = template_of(original, janitor, copy_count: lacking.size)
          copies[folder] = DatabaseCopy.new(key, janitor: maker, original:, template:, folder:)
        end
        copies.fetch_values(*folders)
      end

      # With the janitor that has it. The user's database is read once, so that variants whose URLs differ in a driver
      # or an option still start from the same rows. Another role may have no rights in such a copy.
      #: (Original, Janitor, copy_count: Integer) -> [Janitor, String]
      def template_of(original, janitor, copy_count:)
        server = original.server
        @templates[[server.identity, original.url.database, server.role]] ||=
          [janitor, make_template(janitor, original, copy_count:)]
      end

      #: (Janitor, Original, copy_count: Integer) -> String
      def make_template(janitor, original, copy_count:)
        template = janitor.new_name
        database = original.url.database
        size = janitor.size(database) unless database.empty?
        if size
          check_room(database, size, count: copy_count + 1) unless original.remote
          @notify.call("Copying the #{program.product} database #{database}")
          janitor.copy(template, original: database).each { |note| @notify.call(note) }
        else
          allow_missing(database) unless database.empty?
          janitor.create(template, template: nil)
        end
        template
      end

      #: (String, Janitor::Size, count: Integer) -> void
      def check_room(database, size, count:)
        folder = size.folder
        free_bytes = folder && System::Disk.free_bytes(folder)
        return if free_bytes.nil? || free_bytes > size.bytes * count

        needed = "#{count} copies of #{megabytes(size.bytes)} need #{megabytes(size.bytes * count)}"
        problem = "the #{program.product} database #{database} is too large for the disk"
        raise MeasureError.new("#{problem}: #{needed}, and #{folder} has #{megabytes(free_bytes)} free",
          hint: "free some room there, compare fewer variants at once, or name a smaller database in DATABASE_URL")
      end

      #: (Integer) -> String
      def megabytes(bytes) = "#{Reports::Numbers.megabytes(bytes.to_f)} MB"

      # A mistyped name must not pass for the user's data.
      #: (String) -> void
      def allow_missing(database)
        refuse_missing(database) if @workload.setup.empty?
        @notify.call("Found no #{program.product} database #{database}, so `setup` starts from an empty one")
      end

      #: (String) -> bot
      def refuse_missing(database)
        raise InputError.new("the #{program.product} database #{database} does not exist", at: @workload.location,
          hint: "name one that does, or have `setup` fill an empty one, as `setup: bin/rails db:prepare` does")
      end
    end
  end
end
