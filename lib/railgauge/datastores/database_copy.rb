# frozen_string_literal: true

module Railgauge
  module Datastores
    # One variant's copy of a database on a server, made anew from a template for every trial.
    class DatabaseCopy < Resource
      # @rbs!
      #   interface _Original
      #     def database: () -> String
      #     def host: () -> String
      #     def port: () -> Integer
      #     def url_of: (String) -> String
      #   end

      attr_writer :template #: String

      # @rbs @janitor: Janitor
      # @rbs @original: _Original
      # @rbs @name: String

      # The key is the one by which the probe knows the original.
      #: (String, janitor: Janitor, original: _Original, template: String) -> void
      def initialize(key, janitor:, original:, template:)
        super(key)
        @janitor = janitor
        @original = original
        @template = template
        @name = janitor.new_name
      end

      # @rbs override
      def start_trial = @janitor.create(@name, template: @template)

      # @rbs override
      def keep_as_start(twins)
        kept = @janitor.new_name
        @janitor.create(kept, template: @name)
        [self, *twins].each { |copy| copy.template = kept if copy.is_a?(DatabaseCopy) }
      end

      # @rbs override
      def env = (key == ProbeClient::CopyRequest::URL_VARIABLE) ? {key => @original.url_of(@name)} : super

      # The server is not among the `reachable`, since it also has the original. The warden keeps a gate before it.
      # @rbs override
      def probe_settings
        fields = [@janitor.product, key, @original.database, @name, @original.host, @original.port.to_s]
        ProbeClient::ProbeSettings.of({"database_copies" => fields})
      end

      # @rbs override
      def ports = [@original.port]
    end
  end
end
