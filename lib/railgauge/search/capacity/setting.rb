# frozen_string_literal: true

module Railgauge
  module Search
    module Capacity
      # A count of workers and of threads. With no workers, Puma is one process.
      class Setting < Value
        attr_reader :workers #: Integer
        attr_reader :threads #: Integer

        #: () -> String
        def name
          processes = workers.zero? ? "1 process" : Reports::Numbers.count(workers, "worker")
          "#{processes} of #{Reports::Numbers.count(threads, "thread")}"
        end

        #: () -> Integer
        def processes = [workers, 1].max

        # The leaner of two mostly has the lower.
        #: () -> [Integer, Integer]
        def size = [workers, threads]

        #: (Setting) -> bool
        def leaner_than?(other) = (size <=> other.size) == -1

        # With a connection for each thread, also where the app's variables would have fewer.
        #: (Variant, Workload) -> Variant
        def variant_of(baseline, workload)
          given = workload.env.merge(baseline.env).slice(*Staging::ServerVariables::THREADS)
          too_few = given.select { |_name, count| count.to_i < threads }
          env = baseline.env.merge(too_few.transform_values { threads.to_s })
          baseline.with(name:, env:, server: baseline.server.with(workers:, threads:, pool: threads))
        end
      end
    end
  end
end
