# frozen_string_literal: true

module Railgauge
  module Search
    module Capacity
      # What is known of one setting.
      class Standing < Value
        attr_reader :setting #: Setting
        # Of each of its rounds, as if the machine had always had the same speed.
        attr_reader :rates #: Array[Float]
        # Its steps at those rates, likewise.
        attr_reader :steps #: Array[RateStep]
        # The names of the machines that those rounds were sent to.
        attr_reader :hosts #: Array[String]
        # The ends of its interval. Nil while no setting has had two rounds.
        attr_reader :low #: Float?
        attr_reader :high #: Float?
        # The most that it had in its latest heat. That heat also gives the next two.
        attr_reader :pss #: Float?
        attr_reader :conditions #: Analysis::Capacity::Conditions
        # One of Analysis::Capacity::Bottleneck::WORDS.
        attr_reader :limited_by #: String?

        # What some rounds show together. One that met none of an app's rare slow actions reads far too high, so half of
        # them must have held it.
        #: (Array[Float]) -> Float
        def self.rate_of(rates) = [Stats::Descriptive.mean(rates), Stats::Descriptive.median(rates)].min.to_f

        #: () -> Float
        def rate = Standing.rate_of(rates)

        # These three were read at its rate.
        #: () -> Float?
        def p99 = typical(&:p99)

        #: () -> Float?
        def queue_time = typical(&:queue_time)

        #: () -> Float?
        def gvl_time = typical(&:gvl_time)

        private

        #: () { (RateStep) -> Float? } -> Float?
        def typical(&reading)
          values = conditions.answers.filter_map(&reading)
          Stats::Descriptive.median(values) if values.any?
        end
      end
    end
  end
end
