# frozen_string_literal: true

module Railgauge
  module Audit
    # How one action's requests change from the data as it is to its size under `rows`.
    class ActionGrowth < Value
      # By figure: it grows if it is so many times as large, and larger by so much.
      BOUNDS = {queries: [1.5, 2.0], time: [2.0, 0.002], bytes: [1.5, 1024.0]}.freeze #: Hash[Symbol, [Float, Float]]
      UNITS = {queries: "count", time: "s", bytes: "B"}.freeze #: Hash[Symbol, String]

      attr_reader :action #: String
      # By figure, for one request.
      attr_reader :small #: Hash[Symbol, Float]
      attr_reader :large #: Hash[Symbol, Float]
      # What it adds to each action of the mix.
      attr_reader :seconds #: Float
      # The query whose time has grown most, if that is much of it.
      attr_reader :query #: Profiles::Surveyed::Query?
      # Whether the time of one of its queries grows by itself.
      attr_reader :query_grows #: bool

      #: (Symbol, from: Float, to: Float) -> bool
      def self.grows?(figure, from:, to:)
        factor, step = BOUNDS.fetch(figure)
        to >= from * factor && to >= from + step
      end

      # The figures that do.
      #: () -> Array[Symbol]
      def growing
        BOUNDS.keys.select do |figure|
          ActionGrowth.grows?(figure, from: small.fetch(figure), to: large.fetch(figure)) ||
            (figure == :time && slowed_by_query?)
        end
      end

      #: () -> Lead
      def lead
        changes = growing.map do |figure|
          from, to = [small, large].map { |size| Reports::Numbers.quantity(size.fetch(figure), UNITS.fetch(figure)) }
          "#{figure} from #{from} to #{to}"
        end
        message = "#{action} grows with the data, for each request: #{changes.join(", and ")}."
        place = {file: query&.file, line: query&.line}
        Lead.new(code: "grows_with_data", message:, action:, seconds:, grows: true, **place)
      end

      private

      # The rest of a slow action would hide such a query for long, if all of its time had to double.
      #: () -> bool
      def slowed_by_query?
        _factor, step = BOUNDS.fetch(:time)
        query_grows && large.fetch(:time) >= small.fetch(:time) + step
      end
    end
  end
end
