# frozen_string_literal: true

module Railgauge
  module Search
    module Capacity
      # What `capacity` is asked.
      class Question < Value
        defaults most_bytes: nil, workers: nil, threads: nil, users: nil, wanted_rate: nil

        attr_reader :p99_seconds #: Float
        attr_reader :budget_seconds #: Float
        # Of PSS, over all the server's processes.
        attr_reader :most_bytes #: Float?
        # The counts to choose from. Nil leaves them to the search.
        attr_reader :workers #: Array[Integer]?
        attr_reader :threads #: Array[Integer]?
        # Nil is enough to keep every thread at work.
        attr_reader :users #: Integer?
        # The traffic to count machines for, in actions a second.
        attr_reader :wanted_rate #: Float?

        #: (Float?) -> bool
        def fits?(bytes) = bytes.to_f <= (most_bytes || Float::INFINITY)
      end
    end
  end
end
