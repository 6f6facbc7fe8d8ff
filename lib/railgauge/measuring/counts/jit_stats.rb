# frozen_string_literal: true

module Railgauge
  module Measuring
    module Counts
      # What YJIT and ZJIT count when they are asked for statistics, which makes their code slower.
      class JitStats < Counter
        JITS = %w[yjit zjit].freeze #: Array[String]
        # The probe's own code may exit once or twice, which against none would be a loss.
        EXIT_DECIMALS = 2 #: Integer

        # @rbs @at_start: Hash[String, Float]

        # @rbs override
        def self.metrics = %w[jit_ratio jit_side_exits]

        # @rbs override
        def self.suits?(_launch, setup) = JITS.any?(setup&.jit)

        # The flag alone would also turn the JIT on from the start, where the app waits until it has booted.
        # @rbs override
        def self.flags_for(launch, setup)
          jit = setup&.jit
          launch.jit ? ["--#{jit}-stats"] : ["--#{jit}-stats", "--#{jit}-disable"]
        end

        private

        # @rbs override
        def start
          @at_start = @program.probe.vm_counters
        end

        # @rbs override
        def stop = ProbeClient::Totals.growth(from: @at_start, to: @program.probe.vm_counters)

        # @rbs override
        def readings(totals, actions)
          side_exits = net(totals, "jit.side_exit_count")
          return {} unless side_exits

          per_action = (side_exits / actions).round(EXIT_DECIMALS).to_f
          {"jit_side_exits" => per_action, "jit_ratio" => ratio(totals, side_exits)}.compact
        end

        # Of the VM's instructions. YJIT counts one at which it exits, although the interpreter then runs it.
        #: (Hash[String, Float], Float) -> Float?
        def ratio(totals, side_exits)
          interpreted = net(totals, "jit.vm_insns_count") || net(totals, "jit.vm_insn_count")
          of_yjit = net(totals, "jit.yjit_insns_count")
          compiled = of_yjit ? of_yjit - side_exits : net(totals, "jit.zjit_insn_count")
          compiled / (compiled + interpreted) if interpreted && compiled && (compiled + interpreted).positive?
        end
      end
    end
  end
end
