# frozen_string_literal: true

module Railgauge
  module Measuring
    module Jobs
      # Reads what one trial's jobs cost over a timed span, beyond what each action's account has.
      class Meter
        # The worker's. It is zero without one.
        attr_reader :cpu_seconds #: Float

        # @rbs @runner: Runner?
        # @rbs @cpu_before: Float
        # @rbs @unrun_before: Integer
        # @rbs @unrun_count: Integer

        #: (Runner?) -> void
        def initialize(runner)
          @runner = runner
          runner&.worker&.rescan
          @cpu_before = cpu_so_far
          @unrun_before = unrun_so_far
          @cpu_seconds = 0.0
          @unrun_count = 0
        end

        #: () -> void
        def stop
          @cpu_seconds = cpu_so_far - @cpu_before
          @unrun_count = unrun_so_far - @unrun_before
        end

        # Of a span with that many actions. Those that are zero are left out.
        #: (Integer) -> Hash[String, Float]
        def diagnostics(actions)
          amounts = {"job_cpu_seconds" => cpu_seconds / actions, "unrun_jobs" => @unrun_count.to_f}
          amounts.select { |_name, amount| amount.positive? }
        end

        private

        #: () -> Float
        def cpu_so_far = @runner&.worker&.cpu_seconds || 0.0

        #: () -> Integer
        def unrun_so_far = @runner&.unrun_count || 0
      end
    end
  end
end
