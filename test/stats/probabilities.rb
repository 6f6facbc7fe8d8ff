# frozen_string_literal: true

module Railgauge
  # Railgauge reports intervals and no p-values, but the reference values are given as probabilities.
  module Probabilities
    def cdf(t, df)
      tail = Stats::StudentT.tail(t.to_f, df.to_f)
      t.negative? ? tail : 1.0 - tail
    end

    # Two-sided, against no change.
    def p_value(estimate)
      2.0 * cdf(-estimate.mean.abs / estimate.noise, estimate.df) if estimate.noise
    end

    # Two one-sided tests against a change of `bound` or more, either way.
    def equivalence_p_value(estimate, bound)
      cdf((estimate.mean.abs - bound) / estimate.noise, estimate.df) if estimate.noise
    end
  end
end
