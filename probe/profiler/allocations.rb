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

      def start(switches = %w[exact retained profile_boot].map { |name| RailgaugeProbe.setting(name) == "true" })
        return if @ractor ||= Ractor.count > 1

        @started = true
        Native.start(*switches, page_bytes)
      end

      def page_bytes
        own_gc = !GC.respond_to?(:config) || GC.config.fetch(:implementation, "default") == "default"
        (own_gc && GC.respond_to?(:stat_heap)) ? GC::INTERNAL_CONSTANTS[:HEAP_PAGE_SIZE].to_i : 0
      end

      def give_up
        @ractor = true
        Native.stop if @started
      end

      def stop
        Native.stop if @started
        return {"ractor" => true} if @ractor

        (frames, nodes, costs, full), totals, unseen, counted, mallocs, missed = Native.report
        {"frames" => frames, "nodes" => nodes, "costs" => costs, "totals" => totals, "unseen_bytes" => unseen, "counted_objects" => counted, "mallocs" => mallocs, "full" => full || missed.to_i > 0}
      end
    end

    Ractor.singleton_class.send(:prepend, BeforeRactor) if defined?(Ractor)
  end
end
