# frozen_string_literal: true

module Railgauge
  module Profiles
    module Surveyed
      # The loads of one association at one line and in one action, record by record, over a whole trial.
      class LazyLoad < Reading
        defaults label: nil

        # The action's.
        attr_reader :label #: String?
        attr_reader :file #: String
        attr_reader :line #: Integer
        # The calls that built the first relation, the latest first.
        attr_reader :sites #: Array[Site]
        # The associations that lead from that relation's records, ending with this one.
        attr_reader :path #: Array[String]
        attr_reader :times #: Integer
        # Those in which it happened.
        attr_reader :requests #: Integer
        attr_reader :seconds #: Float

        # @rbs override
        def self.stored_fields(object) = super.merge(sites: Array(object["sites"]).map { |row| Site.from_row(row) })
      end
    end
  end
end
