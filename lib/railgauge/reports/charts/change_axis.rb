# frozen_string_literal: true

module Railgauge
  module Reports
    module Charts
      # The axis on which a ratio is drawn as a change in percent.
      module ChangeAxis
        TITLE = "change against the baseline (%)" #: String

        #: (Float?) -> Float?
        def self.percent(ratio) = ratio && Chart.short((ratio - 1) * 100)

        # The edges of the band in which a change counts as none.
        #: (Float) -> Array[Float]
        def self.margin(fraction)
          widest_ratio = 1 + fraction
          [1 / widest_ratio, widest_ratio].filter_map { |ratio| percent(ratio) }
        end
      end
    end
  end
end
