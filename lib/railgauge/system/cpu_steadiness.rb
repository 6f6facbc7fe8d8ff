# frozen_string_literal: true

module Railgauge
  module System
    # The settings and the state of this machine that bear on how steady it is. It only reads.
    class CpuSteadiness
      # @rbs @cpu: String
      # @rbs @ticks: Array[Integer]

      # Steal time is counted from here on.
      #: (?String) -> void
      def initialize(cpu = "/sys/devices/system/cpu")
        @cpu = cpu
        @ticks = ticks
      end

      # Nil where the system does not say, as on most virtual machines.
      #: () -> String?
      def governor = Dir.glob("cpu[0-9]*/cpufreq/scaling_governor", base: @cpu).filter_map { |path| read(path) }.uniq.sort.join(", ").then { |names| names unless names.empty? }

      #: () -> bool?
      def turbo
        off = read("intel_pstate/no_turbo")
        off ? off == "0" : read("cpufreq/boost")&.then { |on| on == "1" }
      end

      # The share of time that the host gave to other machines.
      #: () -> Float?
      def steal_share
        spent = ticks.zip(@ticks).map { |now, before| now - before.to_i }
        spent.fetch(7).to_f / Float(spent.sum) if spent.size == 8 && spent.any?(&:positive?)
      end

      private

      #: () -> Array[Integer]
      def ticks = Procfs.read("stat").to_s.lines.first.to_s.split.drop(1).first(8).map(&:to_i)

      #: (String) -> String?
      def read(path) = File.join(@cpu, path).then { |file| File.read(file).strip if File.readable?(file) }
    end
  end
end
