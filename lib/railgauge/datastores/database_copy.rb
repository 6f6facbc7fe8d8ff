# frozen_string_literal: true

require "digest/sha2"

module Railgauge
  module Datastores
    # One variant's copy of a database on a server, made anew from a template for every trial.
    class DatabaseCopy < Resource
      # A larger one takes longer to write to a file and read back than most steps of set-up take.
      MOST_EXPORTED_BYTES = 48 * 1024 * 1024 #: Integer

      attr_writer :template #: String

      # @rbs @janitor: Janitor
      # @rbs @original: Original
      # @rbs @name: String
      # @rbs @folder: String
      # @rbs @started: bool
      # @rbs @held: String?

      # The key is the one by which the probe knows the original. The folder is its variant's.
      #: (String, janitor: Janitor, original: Original, template: String, folder: String) -> void
      def initialize(key, janitor:, original:, template:, folder:)
        super(key)
        @janitor = janitor
        @original = original
        @template = template
        @name = janitor.new_name
        @folder = folder
        @started = false
        @held = nil
      end

      # @rbs override
      def prepare_trial = @janitor.prepare(@name, template: @template)

      # @rbs override
      def start_trial
        @held = nil
        @janitor.create(@name, template: @template)
        @started = true
      end

      # One that was added while a step ran has nothing to keep.
      # @rbs override
      def keep_as_start(twins)
        return unless @started

        kept = @janitor.new_name
        @janitor.keep(kept, copy: @name)
        @janitor.digests[kept] = @held if @held
        [self, *twins].each { |copy| copy.template = kept if copy.is_a?(DatabaseCopy) }
      end

      # Of all that its trials start from, or nil if that cannot be told. It starts a trial to find out, unless told
      # that one is fresh.
      #: (?fresh: bool) -> String?
      def digest(fresh: false)
        @janitor.digests.fetch(@template) do
          small = small?(@template)
          start_trial if small && !(fresh && @started)
          dump = export(File.join(@folder, "dump-#{@name}")) if small
          @held = nil
          @janitor.digests[@template] = dump&.digest
        end
      end

      # Writes what it holds now. Nil if it cannot.
      #: (String) -> Dump?
      def export(file)
        worn = @janitor.export(@name, file:) if @started && small?(@name)
        Dump.new(file:, digest: @held = digest_of(file), worn:) unless worn.nil?
      end

      # Makes it hold what a file of `export` does. False if it cannot.
      #: (String) -> bool
      def import(file)
        @started = @janitor.import(@name, template: @template, file:)
        @held = digest_of(file)
        @started
      end

      # @rbs override
      def origin = @janitor

      # @rbs override
      def env = (key == ProbeClient::CopyRequest::URL_VARIABLE) ? {key => @original.url.url_of(@name)} : super

      # @rbs override
      def probe_settings = settings_under(key)

      # The server is not among the `reachable`, since it also has the original. The warden keeps a gate before it.
      #: (String) -> ProbeClient::ProbeSettings
      def settings_under(key)
        ProbeClient::ProbeSettings.of({"database_copies" => [@janitor.product, key, *@original.fields_for(@name)]})
      end

      # @rbs override
      def ports = [@original.server.port]

      private

      #: (String) -> bool
      def small?(database) = @janitor.size(database)&.bytes.to_i <= MOST_EXPORTED_BYTES

      #: (String) -> String
      def digest_of(file)
        server = @original.server
        System::Cache.key(server.identity, server.role, @original.url.database, Digest::SHA256.file(file).hexdigest)
      end
    end
  end
end
