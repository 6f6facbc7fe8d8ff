# frozen_string_literal: true

module Railgauge
  module Measuring
    module Counts
      # The bytes that Ruby allocates: the slots of new objects, and all that it asks of malloc.
      class Bytes < Counter
        # @rbs override
        def self.metrics = %w[allocated_bytes]

        # @rbs override
        def self.suits?(launch, _setup) = !Extensions.profiler(launch.ruby).nil?

        private

        # @rbs override
        def start = @program.probe.start_counting("bytes", extension: Extensions.profiler(ruby).to_s)

        # @rbs override
        def stop = ProbeClient::Totals.sum(@program.probe.stop_counting)

        # @rbs override
        def readings(totals, actions) = {"allocated_bytes" => net(totals, "bytes")&.fdiv(actions)}.compact
      end
    end
  end
end
