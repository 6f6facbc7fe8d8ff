# frozen_string_literal: true

module Railgauge
  module Search
    # What a bisect found.
    class Bisection < Value
      defaults commit: nil, confirmation: nil, steps: {}, skipped: {}

      # "found"; "spread" over several commits; "skipped", as those that remain cannot be measured; or "no_loss" between the ends.
      attr_reader :outcome #: String
      attr_reader :commit #: String?
      # The loss lies after the first of these, up to the last.
      attr_reader :range #: Array[String]
      # The bad end against the good one.
      attr_reader :ends #: Comparison
      # The last suspect against its parent, on fresh rounds.
      attr_reader :confirmation #: Comparison?
      # By commit, against the good end.
      attr_reader :steps #: Hash[String, Comparison]
      # By commit, why.
      attr_reader :skipped #: Hash[String, String]
    end
  end
end
