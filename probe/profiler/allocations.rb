# frozen_string_literal: true

module RailgaugeProbe
  # Records objects, bytes and collections with the C extension.
  module Allocations
    # With a second Ractor, the VM's hooks crash some Rubies and miss objects on others.
    module BeforeRactor
      def new(*arguments, **options, &block)
        Allocations.give_up if Ractor.current == Ractor.main
        super
      end
    end

    class << self
      def prepare
        require RailgaugeProbe.setting("extension")
      end

      def start(exact: on?("exact"), retained: on?("retained"), over_boot: on?("profile_boot"))
        @ractor ||= Ractor.count > 1
        return if @ractor

        @started = true
        Native.start(exact, retained, over_boot, page_bytes)
      end

      def give_up
        @ractor = true
        Native.stop if @started
      end

      def stop
        Native.stop if @started
        return {"ractor" => true} if @ractor

        report
      end

      private

      def on?(setting)
        RailgaugeProbe.setting(setting) == "true"
      end

      # The extension finds a slot's size in its page's header. Zero tells it that all slots have one size.
      def page_bytes
        return 0 unless default_gc? && GC.respond_to?(:stat_heap)

        GC::INTERNAL_CONSTANTS[:HEAP_PAGE_SIZE].to_i
      end

      def default_gc?
        !GC.respond_to?(:config) || GC.config.fetch(:implementation, "default") == "default"
      end

      def report
        stacks, totals, unseen_bytes, counted_objects, sees_mallocs, missed_survivors = Native.report
        frames, nodes, costs, stacks_full = stacks
        {
          "frames" => frames, "nodes" => nodes, "costs" => costs, "totals" => totals,
          "unseen_bytes" => unseen_bytes, "counted_objects" => counted_objects, "mallocs" => sees_mallocs,
          "full" => stacks_full || missed_survivors.to_i > 0
        }
      end
    end

    Ractor.singleton_class.send(:prepend, BeforeRactor) if defined?(Ractor)
  end
end
