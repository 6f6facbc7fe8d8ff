# frozen_string_literal: true

module Railgauge
  module Measuring
    module Counts
      # The CPU's own count of the instructions that the program runs outside the kernel.
      class Instructions < Counter
        # @rbs @count: System::Platforms::LinuxEventCount?

        # @rbs override
        def self.metrics = %w[instructions]

        # @rbs override
        def self.suits?(_launch, _setup) = System::Platform.current.counts_instructions?

        private

        # @rbs override
        def start
          @count = System::Platform.current.count_instructions(@program.rescan.pids)
        end

        # @rbs override
        def stop = {"instructions" => @count&.stop}.compact

        # @rbs override
        def readings(totals, actions) = {"instructions" => net(totals, "instructions")&.fdiv(actions)}.compact
      end
    end
  end
end
