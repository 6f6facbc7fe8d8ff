# frozen_string_literal: true

module Railgauge
  module ProbeClient
    # What the steps of railgauge/seeds.rb made, and what they could not.
    class SeedReport < Reading
      # Such as "db/seeds.rb", "fixtures", "factories" and "the schema".
      attr_reader :sources #: Array[String]
      # By table, without those of db/seeds.rb and of callbacks.
      attr_reader :rows #: Hash[String, Integer]
      # By table, file or step.
      attr_reader :problems #: Hash[String, String]

      # None for a command that is not such a file.
      #: (Channel) -> Array[SeedReport]
      def self.all_of(channel) = channel.records("seeded").map { |record| from_stored(record) }
    end
  end
end
