# frozen_string_literal: true

module Railgauge
  module Measuring
    module Command
      # A command's memory over time.
      class CommandMemory
        MOST_SAMPLES = 60 #: Integer
        # In the rest of its time, a command gives its memory back.
        CURVE_SHARE = 0.95 #: Float

        # @rbs @samples: Array[MemorySample]

        #: () -> void
        def initialize
          @samples = []
        end

        # Takes a sample if one is due. The gaps between them grow with the command's age.
        #: (System::ProcessTree, Float) -> void
        def sample(tree, age_seconds)
          return if age_seconds < latest_age * (1 + 1.0 / MOST_SAMPLES)

          Trials::FreeMemory.check
          @samples << Trials::MemorySampler.new(tree).sample(at: age_seconds.round(3).to_f)
        end

        # Evenly spaced.
        #: () -> Array[MemorySample]
        def curve
          length = latest_age * CURVE_SHARE
          shown = @samples.select { |sample| sample.at <= length }
          shown.uniq { |sample| (sample.at / length * MOST_SAMPLES).floor }
        end

        # By metric.
        #: () -> Hash[String, Float]
        def highest
          return {} if @samples.empty?

          {
            "pss" => @samples.map(&:pss).max.to_f,
            "rss" => @samples.filter_map(&:rss).max.to_f,
            "private" => @samples.filter_map(&:private).max.to_f
          }
        end

        private

        #: () -> Float
        def latest_age = @samples.empty? ? 0.0 : @samples.fetch(-1).at.to_f
      end
    end
  end
end
