# frozen_string_literal: true

module Railgauge
  module System
    # Waits for several other processes at once, with a thread for each.
    module SideBySide
      # Yields every item, as many at a time as there are cores. An error ends those that are under way, and is raised.
      #: [T] (Array[T], ?at_once: Integer) { (T) -> void } -> void
      def self.each(items, at_once: Host.core_count)
        items.each_slice(at_once) do |batch|
          threads = batch.drop(1).map { |item| start { yield item } }
          begin
            yield batch.fetch(0)
            threads.each(&:join)
          ensure
            threads.select(&:alive?).each(&:kill).each(&:join)
          end
        end
      end

      #: () { () -> void } -> Thread
      def self.start
        Thread.new do
          Thread.current.report_on_exception = false
          yield
        end
      end
      private_class_method :start
    end
  end
end
