# frozen_string_literal: true

module Railgauge
  module Profiles
    module Surveyed
      # The loads of a relation's records at one line and in one action, over a whole trial.
      class Load < Reading
        defaults label: nil

        # The action's.
        attr_reader :label #: String?
        attr_reader :file #: String
        attr_reader :line #: Integer
        attr_reader :model #: String?
        # The last call that built the relation, if that is known.
        attr_reader :sites #: Array[Site]
        attr_reader :limited #: bool
        # Whether COUNT would give the number of its records.
        attr_reader :countable #: bool
        # Whether any attribute of any record was read.
        attr_reader :used #: bool
        attr_reader :times #: Integer
        attr_reader :rows #: Integer
        attr_reader :seconds #: Float

        # @rbs override
        def self.stored_fields(object) = super.merge(sites: Array(object["sites"]).map { |row| Site.from_row(row) })
      end
    end
  end
end
