# frozen_string_literal: true

module Railgauge
  module Store
    # Turns the model's values into plain data and back. Fields that a reader does not know are passed over.
    module Records
      # The fields that hold other values, or lists of them.
      NESTED = {
        Plan => {experiment: Experiment, caveats: Caveat}, Experiment => {workloads: Workload, variants: Variant},
        Workload => {server: ServerSettings, extracts: Extract}, Variant => {server: ServerSettings, build: Build},
        Pilot => {caveats: Caveat}, Round => {trials: Trial}, Order => {experiment: Experiment, pilots: Pilot}
      }.freeze #: Hash[untyped, Hash[Symbol, untyped]]

      # Left out while they have their defaults, or an experiment's digest would change and its stored run could not resume.
      SPARSE = {
        Experiment => %i[margins], Workload => %i[script arguments report command extracts checksum action bundled], Variant => %i[build baseline cell],
        Plan => %i[shards shard], Round => %i[host]
      }.freeze #: Hash[untyped, Array[Symbol]]
      NUMBERS = ->(values) { (values.is_a?(Hash) ? values.values : values).all?(Numeric) } #: ^(untyped) -> bool
      # What a damaged file could get wrong and still be JSON.
      CHECKS = {
        readings: NUMBERS, durations: NUMBERS, diagnostics: NUMBERS, counters: NUMBERS, quantiles: NUMBERS, user_seconds: NUMBERS, phases: NUMBERS, looks: NUMBERS,
        host: ->(value) { value.is_a?(Hash) || value.is_a?(String) }, name: ->(value) { value.is_a?(String) }, margin: ->(value) { value.is_a?(Numeric) },
        number: ->(value) { value.is_a?(Integer) }, level: ->(value) { value.is_a?(Float) && value.between?(0, 1) }
      }.freeze #: Hash[Symbol, untyped]

      # Line numbers are left out, so that a new comment in an experiment file changes nothing.
      #: (untyped) -> untyped
      def self.dump(value)
        case value
        when Value then dump(value.to_h.except(:locations, *unset(value)))
        when Hash then (value.values.all?(Float) && plain?(value.keys)) ? value : value.to_h { |key, inner| [dump(key.to_s), dump(inner)] }
        when Array then (value.all?(Float) || plain?(value)) ? value : value.map { |inner| dump(inner) }
        when String then value.ascii_only? ? value : value.dup.force_encoding("UTF-8").scrub
        else value
        end
      end

      #: (untyped, untyped) -> untyped
      def self.load(type, data)
        return data.map { |item| load(type, item) } if data.is_a?(Array)

        fields = data.transform_keys(&:to_sym).slice(*type.fields)
        NESTED.fetch(type, {}).each { |name, inner| fields[name] = load(inner, fields[name]) if fields.key?(name) }
        fields.slice(*CHECKS.keys).each { |name, value| raise TypeError, name.to_s unless CHECKS.fetch(name).call(value) }
        type.new(**fields)
      end

      #: (Value) -> Array[Symbol]
      def self.unset(value) = SPARSE.fetch(value.class, []).select { |name| value.public_send(name) == value.class.default_of(name) }

      #: (Array[untyped]) -> bool
      def self.plain?(texts) = texts.all?(String) && texts.all?(&:ascii_only?)
      private_class_method :unset, :plain?
    end
  end
end
