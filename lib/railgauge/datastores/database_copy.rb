# frozen_string_literal: true

module Railgauge
  module Datastores
    # One variant's copy of a database on a server, made anew from a template for every trial.
    class DatabaseCopy < Resource
      # @rbs!
      #   interface _Server
      #     def port: () -> Integer
      #     def url_of: (String) -> String
      #   end

      attr_writer :template #: String

      # @rbs @janitor: Janitor
      # @rbs @server: _Server
      # @rbs @name: String

      # The key is the one by which the probe knows the original.
      #: (String, janitor: Janitor, server: _Server, template: String) -> void
      def initialize(key, janitor:, server:, template:)
        super(key)
        @janitor = janitor
        @server = server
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
      def env = (key == ProbeClient::CopyRequest::URL_VARIABLE) ? {key => @server.url_of(@name)} : super

      # @rbs override
      def probe_settings = ProbeClient::ProbeSettings.of({"copies" => [key, @name]})

      # @rbs override
      def ports = [@server.port]
    end
  end
end
