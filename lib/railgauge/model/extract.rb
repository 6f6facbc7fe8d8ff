# frozen_string_literal: true

module Railgauge
  # A metric that a command prints.
  class Extract < Value
    attr_reader :name #: String
    # A regular expression whose first group is the number.
    attr_reader :pattern #: String
    # "lower" or "higher".
    attr_reader :better #: String

    # A printed figure may be a count, which repeats exactly.
    #: () -> Metric
    def metric
      direction = (better == "higher") ? :higher : :lower
      Metric.new(name:, label: name, unit: "", better: direction, counted: true)
    end
  end
end
