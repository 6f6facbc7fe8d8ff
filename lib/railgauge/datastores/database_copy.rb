# frozen_string_literal: true

module Railgauge
  module Datastores
    # One variant's copy of a database on a server, made anew from a template for every trial.
    class DatabaseCopy < Resource
      attr_writer :template #: String

      # @rbs @janitor: Janitor
      # @rbs @original: Original
      # @rbs @name: String

      # The key is the one by which the probe knows the original.
      #: (String, janitor: Janitor, original: Original, template: String) -> void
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
        @janitor.keep(kept, copy: @name)
        [self, *twins].each { |copy| copy.template = kept if copy.is_a?(DatabaseCopy) }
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
    end
  end
end
