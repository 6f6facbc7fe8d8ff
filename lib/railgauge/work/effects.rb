# frozen_string_literal: true

module Railgauge
  module Work
    # What a program did beside its replies, as the probe has seen it since it was last asked.
    class Effects < Reading
      defaults changes: [], writes: [], jobs: [], mail: [], outside: [], connections: [], columns: [], blind: false
      defaults value: nil

      attr_reader :changes #: Array[RowChange]
      # A line for each. `writes` are those to a database whose rows cannot be seen.
      attr_reader :writes #: Array[String]
      attr_reader :jobs #: Array[String]
      attr_reader :mail #: Array[String]
      attr_reader :outside #: Array[String]
      # The "host:port" of each connection that was let through.
      attr_reader :connections #: Array[String]
      # Each "table.column" that has not been told before.
      attr_reader :columns #: Array[String]
      # Whether some rows could not be seen.
      attr_reader :blind #: bool
      # A script's value or a command's output.
      attr_reader :value #: String?

      # @rbs override
      def self.stored_fields(object)
        super.merge(changes: object.fetch("changes", []).map { |change| RowChange.from_stored(change) })
      end

      # A rough size in bytes, in which each row, job, mail or call counts as much as a short page.
      #: () -> Integer
      def bulk = value.to_s.bytesize + 1000 * (changes.size + (writes + jobs + mail + outside).size)

      # With those of another process.
      #: (Effects) -> Effects
      def +(other)
        Effects.new(
          changes: changes + other.changes, writes: writes + other.writes, jobs: jobs + other.jobs,
          mail: mail + other.mail, outside: outside + other.outside, connections: connections + other.connections,
          columns: columns | other.columns, blind: blind || other.blind, value: value || other.value
        )
      end
    end
  end
end
