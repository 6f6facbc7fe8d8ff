# frozen_string_literal: true

module Railgauge
  module Measuring
    module Counts
      # The stretches in which the GC has the program stopped, for minor and major collections apart.
      class Pauses < Counter
        KINDS = %w[minor major].freeze #: Array[String]

        # @rbs override
        def self.metrics = Mode::PAUSES

        # @rbs override
        def self.suits?(launch, _setup) = !Extensions.pauses(launch.ruby).nil?

        private

        # @rbs override
        def start = @program.probe.start_counting("pauses", extension: Extensions.pauses(ruby).to_s)

        # @rbs override
        def stop
          none = {} #: Hash[String, Float]
          @program.probe.stop_counting.reduce(none) do |so_far, totals|
            so_far.merge(totals) { |name, one, other| name.end_with?("longest") ? [one, other].max.to_f : one + other }
          end
        end

        # @rbs override
        def readings(totals, actions)
          return {} if totals.empty?

          KINDS.flat_map { |kind| readings_of(kind, totals, actions).to_a }.to_h
        end

        # Without a pause, there is neither a mean nor a longest.
        #: (String, Hash[String, Float], Integer) -> Hash[String, Float]
        def readings_of(kind, totals, actions)
          count = totals.fetch("#{kind}_count")
          return {"#{kind}_pauses" => 0.0} if count.zero?

          {
            "#{kind}_pauses" => count / actions,
            "#{kind}_pause_mean" => totals.fetch("#{kind}_seconds") / count,
            "#{kind}_pause_max" => totals.fetch("#{kind}_longest")
          }
        end
      end
    end
  end
end
