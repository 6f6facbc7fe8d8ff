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

      # The figures that do.
      #: () -> Array[Symbol]
      def growing
        BOUNDS.keys.select do |figure|
          factor, step = BOUNDS.fetch(figure)
          large.fetch(figure) >= small.fetch(figure) * factor && large.fetch(figure) >= small.fetch(figure) + step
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
    end
  end
end
