# frozen_string_literal: true

module Railgauge
  module Config
    # Makes a workload of a script for each count of Ractors.
    module RactorsReader
      # Those of ruby-bench's own harness.
      USUAL = [0, 1, 2, 4, 6, 8].freeze #: Array[Integer]
      MOST = 256 #: Integer

      # Without the key, a script that is marked as being for Ractors gets the usual counts.
      #: (Workload, Field?) -> Array[Workload]
      def self.expand(workload, field)
        return [workload] unless workload.script
        return [workload] unless field || workload.ractors

        counts = field ? counts_in(field) : USUAL
        counts.map { |count| workload.with(name: name_of(workload, count), ractors: count) }
      end

      #: (Field) -> Array[Integer]
      def self.counts_in(field)
        counts = field.filled_list.map { |item| item.integer(0, MOST) }
        field.refuse("a count of Ractors is listed twice", hint: "each gives one workload") if counts.uniq != counts
        counts
      end

      #: (Workload, Integer) -> String
      def self.name_of(workload, count) = "#{workload.name} (#{count} Ractor#{"s" unless count == 1})"
      private_class_method :counts_in, :name_of
    end
  end
end
