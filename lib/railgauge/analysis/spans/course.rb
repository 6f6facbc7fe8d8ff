# frozen_string_literal: true

module Railgauge
  module Analysis
    module Spans
      # How one process's time went over a span of actions, as a logarithm for each of some equal parts.
      class Course < Value
        PARTS = 8 #: Integer
        QUICK_PERCENTILE = 10 #: Integer
        # A clock may be too coarse to see an action.
        LEAST_SECONDS = 1e-9 #: Float

        # Means of logarithms, which a GC pause or a busy neighbour hardly moves.
        attr_reader :typical #: Array[Float]
        # Logarithms of means, in which a few slow actions count in full.
        attr_reader :total #: Array[Float]
        # Logarithms of a low percentile. Even on a machine that is always busy, some actions run undisturbed.
        attr_reader :quick #: Array[Float]

        # From the seconds of each action. Nil if those are too few.
        #: (Array[Float]) -> Course?
        def self.of(durations)
          count = durations.size
          return if count < PARTS

          parts = Array.new(PARTS) { |part| durations[(count * part / PARTS)...(count * (part + 1) / PARTS)].to_a }
          typical = parts.map { |part| part.sum(0.0) { |seconds| log_of(seconds) } / part.size }
          total = parts.map { |part| log_of(Stats::Descriptive.mean(part)) }
          quick = parts.map { |part| log_of(Stats::Descriptive.percentile(part, QUICK_PERCENTILE)) }
          new(typical:, total:, quick:)
        end

        #: (Float) -> Float
        def self.log_of(seconds) = Math.log((seconds > LEAST_SECONDS) ? seconds : LEAST_SECONDS)

        private_class_method :log_of

        # The course of its ratio to another that played the same actions.
        #: (Course) -> Course
        def over(other)
          Course.new(
            typical: gaps(typical, other.typical), total: gaps(total, other.total), quick: gaps(quick, other.quick)
          )
        end

        private

        #: (Array[Float], Array[Float]) -> Array[Float]
        def gaps(levels, others) = levels.map.with_index { |level, part| level - others.fetch(part) }
      end
    end
  end
end
