# frozen_string_literal: true

module Railgauge
  # What one trial found at one rate of Poisson arrivals.
  class RateStep < Value
    defaults queue_time: nil, gvl_time: nil

    # Actions a second. Zero stands for one action at a time.
    attr_reader :rate #: Float
    attr_reader :actions #: Integer
    # In seconds, from when each action was due.
    attr_reader :p50 #: Float
    attr_reader :p99 #: Float
    # Whether its p99 was within the limit, and its queue emptied again and again.
    attr_reader :held #: bool
    # For each action. Nil where they could not be read.
    attr_reader :queue_time #: Float?
    attr_reader :gvl_time #: Float?
  end
end
