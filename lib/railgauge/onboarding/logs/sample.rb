# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Logs
      # A random sample of bounded size, in which every request of the logs had the same chance to be.
      class Sample
        # At half of this, the standard error of a share is still under 0.4 points.
        MOST = 40_000 #: Integer

        attr_reader :requests #: Array[Request]

        # @rbs @random: Random
        # @rbs @most: Integer
        # @rbs @step: Integer -- how many requests each one stands for

        #: (Random, ?most: Integer) -> void
        def initialize(random, most: MOST)
          @random = random
          @most = most
          @requests = []
          @step = 1
        end

        # `weight` is how many requests the entry stands for.
        #: (Entry, weight: Integer) -> void
        def add(entry, weight:)
          copies = (weight + @random.rand(@step)) / @step
          copies.times { requests << Request.of(entry) }
          halve while requests.size > @most
        end

        private

        #: () -> void
        def halve
          requests.select! { @random.rand(2).zero? }
          @step *= 2
        end
      end
    end
  end
end
