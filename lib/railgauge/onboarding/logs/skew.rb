# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Logs
      # How much a few values take of the requests: the exponent of the Zipf law that fits them best.
      module Skew
        EXPONENTS = (0..30).map { |tenths| tenths / 10.0 }.freeze #: Array[Float]
        MOST_RANKS = 200 #: Integer
        LEAST_REQUESTS = 30 #: Integer
        # The gain in log likelihood over an even spread that chance gives in about 1 of 100 cases.
        LEAST_GAIN = 3.0 #: Float

        # Zero if they are spread evenly, or too few to tell. Each value is a number that stands for it.
        #: (Array[Integer]) -> Float
        def self.of(values)
          counts = counts_by_rank(values)
          return 0.0 if counts.sum < LEAST_REQUESTS

          best = EXPONENTS.max_by { |exponent| log_likelihood(counts, exponent) }.to_f
          (log_likelihood(counts, best) - log_likelihood(counts, 0.0) < LEAST_GAIN) ? 0.0 : best
        end

        # One half ranks the values and the other counts them, or luck alone would look like skew.
        #: (Array[Integer]) -> Array[Integer]
        def self.counts_by_rank(values)
          shuffled = values.shuffle(random: Seed.new(number: 1).random("log skew"))
          ranking = shuffled.take(values.size / 2).tally
          counts = shuffled.drop(values.size / 2).tally
          ranking.max_by(MOST_RANKS) { |_value, count| count }.map { |value, _count| counts.fetch(value, 0) }
        end

        #: (Array[Integer], Float) -> Float
        def self.log_likelihood(counts, exponent)
          scale = Math.log((1..counts.size).sum(0.0) { |rank| rank.to_f**-exponent })
          counts.each_with_index.sum(0.0) { |count, index| -count * (exponent * Math.log(index + 1) + scale) }
        end
        private_class_method :counts_by_rank, :log_likelihood
      end
    end
  end
end
