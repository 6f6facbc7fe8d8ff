# frozen_string_literal: true

module RailgaugeProbe
  # Samples the time of every thread with the C extension.
  module Sampler
    class << self
      def prepare
        require RailgaugeProbe.setting("extension")
      end

      def loaded?
        defined?(RailgaugeProbe::Native) ? Native.respond_to?(:start_sampler) : false
      end

      def start(over_boot: RailgaugeProbe.setting("profile_boot") == "true")
        others = Thread.list - [Thread.current]
        Native.start_sampler(others.map(&:native_thread_id).compact, Jit.name_in_use == "yjit", over_boot)
      end

      def stop
        Native.stop_sampler
        frames, nodes, costs, full = Native.sampler_report
        {"frames" => frames, "nodes" => nodes, "costs" => costs, "full" => full, "clocked" => true}
      end

      # The stacks of a block, as one action.
      def sample
        start(over_boot: false)
        begin
          Native.act(true)
          yield
        ensure
          Native.act(false)
          stacks = stop
        end
        stacks
      end
    end
  end
end
