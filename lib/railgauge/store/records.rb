# frozen_string_literal: true

module Railgauge
  module Store
    # Turns the model's values into plain data and back. Fields that a reader does not know are passed over.
    module Records
      # @rbs!
      #   interface _ValueClass[T]
      #     def new: (**top) -> T
      #     def fields: () -> Array[Symbol]
      #   end

      # The fields that hold other values, or lists of them.
      NESTED = {
        Plan => {experiment: Experiment, caveats: Caveat},
        Experiment => {workloads: Workload, variants: Variant},
        Workload => {server: ServerSettings, extracts: Extract},
        Variant => {server: ServerSettings, build: Build},
        Pilot => {caveats: Caveat, refusals: Refusal, differences: Difference, jobs: JobPlan, changes: TracedChange},
        TracedChange => {queries: ActionQueries, lines: ChangedLines},
        ActionQueries => {changes: QueryChange},
        Round => {trials: Trial, refusals: Refusal, differences: Difference, caveats: Caveat},
        Trial => {steps: RateStep, holders: Holder},
        Order => {experiment: Experiment, pilots: Pilot}
      }.freeze #: Hash[top, Hash[Symbol, _ValueClass[Value]]]

      # Left out while they have their defaults. Every new field of an experiment belongs here, or its digest would
      # change and no stored run could resume.
      SPARSE = {
        Experiment => %i[margins],
        Workload => %i[
          build script arguments report command extracts checksum action bundled allow load_of ignore
          database_latency_seconds jobs recording rows p99_seconds ractors
        ],
        ServerSettings => %i[pool],
        Trial => %i[steps holders],
        Variant => %i[build baseline cell ruby_from report_index patch grows],
        Plan => %i[shards shard awaits_guards open_to_load gate],
        Pilot => %i[
          guard refusals waits uses_shared_temp work_checked differences check_actions turn_requests
          gc_period without_major_gc rare_warmups rare_samples jobs changes together glance_seconds trees
        ],
        Round => %i[host guard refusals changes_loaded differences caveats at_once],
        Refusal => %i[web address nearest],
        Caveat => %i[undermines clause]
      }.freeze #: Hash[singleton(Value), Array[Symbol]]

      # Text comes out as valid UTF-8, which is all that JSON can hold.
      #: (Hash[String, String]) -> Hash[String, String]
      #: (Value | Hash[String | Symbol, Object?]) -> json_object
      def self.dump(record)
        fields = record.is_a?(Value) ? stored_fields(record) : record
        contents = fields.transform_values { |content| dump_content(content) }
        contents.transform_keys { |key| dump_text(key.to_s) }
      end

      # Raises a TypeError or the like for data of the wrong shape.
      #: [T] (_ValueClass[T], Hash[String, untyped]) -> T
      def self.load(value_class, record)
        fields = record.transform_keys(&:to_sym).slice(*value_class.fields)
        NESTED[value_class]&.each do |name, inner_class|
          next unless fields.key?(name)

          inner = fields[name]
          fields[name] = inner.is_a?(Array) ? inner.map { |item| load(inner_class, item) } : load(inner_class, inner)
        end
        fields.each { |name, content| raise TypeError, name.to_s unless sound?(name, content) }
        fields[:actions] = tightened(fields[:actions]) if fields[:actions].is_a?(Hash)
        value_class.new(**fields)
      end

      # The parser grows a table by doubling, which leaves these twice the size that they need. They would be a third of
      # a large run's memory.
      #: (Hash[String, Hash[String, Float]]) -> Hash[String, Hash[String, Float]]
      def self.tightened(tables) = tables.transform_values { |table| table.dup.rehash.freeze }.freeze

      # Line numbers are left out, so that a new comment in an experiment file changes nothing.
      #: (Value) -> Hash[Symbol, Object?]
      def self.stored_fields(value)
        fields = value.to_h
        sparse = SPARSE.fetch(value.class, [])
        unset = sparse.select { |name| fields[name] == value.class.default_of(name) }
        fields.except(:locations, *unset)
      end

      # Most of a run is tables and lists of numbers, which are handed on without a copy.
      #: (Object?) -> json
      def self.dump_content(content)
        case content
        when Value then dump(content)
        when Hash then (content.values.all?(Float) && ascii?(content.keys)) ? content : dump(content)
        when Array then (content.all?(Float) || ascii?(content)) ? content : content.map { |item| dump_content(item) }
        when String then dump_text(content)
        when Integer, Float, Symbol, TrueClass, FalseClass, NilClass then content
        else dump_text(content.to_s)
        end
      end

      #: (String) -> String
      def self.dump_text(text) = text.ascii_only? ? text : System::Utf8.scrubbed(text)

      #: (Array[Object?]) -> bool
      def self.ascii?(items) = items.all? { |item| item.is_a?(String) && item.ascii_only? }

      # Checks what a damaged file could get wrong and still be JSON.
      #: (Symbol, Object?) -> bool
      def self.sound?(name, content)
        case name
        when :readings, :durations, :diagnostics, :counters, :quantiles, :user_seconds, :phases, :looks
          numbers?(content)
        when :host then content.is_a?(Hash) || content.is_a?(String)
        when :name then content.is_a?(String)
        when :margin then content.is_a?(Numeric)
        when :number, :at_once then content.is_a?(Integer)
        when :level then content.is_a?(Float) && content.between?(0, 1)
        else true
        end
      end

      #: (Object?) -> bool
      def self.numbers?(content)
        case content
        when Hash then content.values.all?(Numeric)
        when Array then content.all?(Numeric)
        else false
        end
      end
      private_class_method :tightened, :stored_fields, :dump_content, :dump_text, :ascii?, :sound?, :numbers?
    end
  end
end
