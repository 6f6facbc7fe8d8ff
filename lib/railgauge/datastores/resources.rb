# frozen_string_literal: true

module Railgauge
  module Datastores
    # All the resources of one variant, which answer together as one does.
    class Resources
      # @rbs @by_key: Hash[String, Resource]

      #: () -> void
      def initialize
        @by_key = {}
      end

      # It replaces one of the same key. Another variant's thread may add one while this one's goes through them.
      #: (Resource) -> void
      def add(resource)
        @by_key[resource.key]&.stop_trial
        @by_key = @by_key.merge({resource.key => resource})
      end

      #: (String) -> Resource?
      def [](key) = @by_key[key]

      #: () -> bool
      def empty? = @by_key.empty?

      #: () -> Array[DatabaseCopy]
      def databases = @by_key.values.flat_map { |resource| resource.is_a?(DatabaseCopy) ? [resource] : [] }

      #: () -> String?
      def terms = @by_key.values.map(&:terms).then { |all| all.join if all.all? }

      #: () -> void
      def prepare_trial = @by_key.each_value(&:prepare_trial)

      #: () -> void
      def start_trial = @by_key.each_value(&:start_trial)

      #: () -> void
      def stop_trial = @by_key.each_value(&:stop_trial)

      # `others` are the resources of the variants that share this one's data.
      #: (Array[Resources]) -> void
      def keep_as_start(others)
        @by_key.each do |key, resource|
          twins = others.filter_map { |other| other[key] }
          resource.keep_as_start(twins)
        end
      end

      #: () -> Hash[String, String]
      def env = @by_key.values.flat_map { |resource| resource.env.to_a }.to_h

      #: () -> ProbeClient::ProbeSettings
      def probe_settings
        parts = @by_key.values.map(&:probe_settings)
        parts.reduce(ProbeClient::ProbeSettings.new) { |settings, part| settings + part }
      end

      #: () -> Array[Integer]
      def ports = @by_key.values.flat_map(&:ports)

      #: () -> Array[Integer]
      def measured_pids = @by_key.values.flat_map(&:measured_pids)

      #: () -> bool
      def busy? = @by_key.any? { |_key, resource| resource.busy? }
    end
  end
end
