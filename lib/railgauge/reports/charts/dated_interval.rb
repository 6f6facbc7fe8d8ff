# frozen_string_literal: true

module Railgauge
  module Reports
    module Charts
      # One run's change with its interval, in percent.
      class DatedInterval < Row
        attr_reader :variant #: String
        attr_reader :started_at #: String
        attr_reader :change #: Float?
        attr_reader :low #: Float?
        attr_reader :high #: Float?
        attr_reader :verdict #: String
        # The verdict whose colour it has.
        attr_reader :tone #: String
        # The run's folder.
        attr_reader :run #: String
      end
    end
  end
end
