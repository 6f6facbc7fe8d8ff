# frozen_string_literal: true

module Railgauge
  module ProbeClient
    # What the probe has made of `rows` in one database.
    class GrowthReport < Reading
      defaults tables: [], after: {}, problems: {}, empty: [], key: nil, file: nil

      # The names of all its tables.
      attr_reader :tables #: Array[String]
      # The counts of rows in the tables that have grown.
      attr_reader :after #: Hash[String, Integer]
      # By table, why it has fewer rows than it should.
      attr_reader :problems #: Hash[String, String]
      # The tables that a factor found nothing to repeat in.
      attr_reader :empty #: Array[String]
      # Its name in the cache, if it belongs there.
      attr_reader :key #: String?
      # A temporary file to keep under that name.
      attr_reader :file #: String?

      #: () -> bool
      def from_cache? = !key.nil? && file.nil?
    end
  end
end
