# frozen_string_literal: true

module Railgauge
  module Measuring
    module SameWork
      # Gathers the footprint of one program, with its jobs' worker, step by step.
      class Trail
        # How many actions its steps have played.
        attr_reader :plays #: Integer

        # @rbs @program: _Program
        # @rbs @lines: ProbeClient::LineLog
        # @rbs @routes: Hash[String, Array[String]]
        # @rbs @steps: Array[Hash[Work::Changes::Footprint::Query, Float]]

        # What the program has queried until now is no step's.
        #: (_Program) -> void
        def initialize(program)
          @program = program
          @lines = ProbeClient::LineLog.new(probes.map(&:channel))
          @routes = program.probe.routes
          @steps = []
          @plays = 0
          probes.each(&:queries)
        end

        # After a step in which the action was played so often.
        #: (Integer) -> void
        def step(plays)
          counts = Hash.new(0.0) #: Hash[Work::Changes::Footprint::Query, Float]
          probes.flat_map(&:queries).each { |query, count| counts[query] += count }
          @plays += plays
          @steps << counts.transform_values { |count| count / plays }
        end

        # Holds until the program is started anew.
        #: (opened: Array[String]?) -> Work::Changes::Footprint
        def footprint(opened:)
          Work::Changes::Footprint.new(marks: @lines.marks, opened:, steps: @steps, routes: @routes)
        end

        private

        #: () -> Array[ProbeClient::Questions]
        def probes = [@program.probe, @program.jobs&.worker&.probe].compact
      end
    end
  end
end
