# frozen_string_literal: true

module Railgauge
  module Rubies
    # Compiles the profilers of time and of allocations for one Ruby, once, into the cache.
    class ProfilerExtension
      # @rbs @ruby: Interpreter
      # @rbs @notify: notify

      #: (Interpreter, notify: notify) -> void
      def initialize(ruby, notify:)
        @ruby = ruby
        @notify = notify
      end

      # Its path. Raises MeasureError if this Ruby or this machine cannot have it.
      #: () -> String
      def library
        if @ruby.older_than?("3.1") || !@ruby.older_than?("4.1")
          raise MeasureError, "the allocation profiler needs Ruby 3.1 to 4.0, not #{@ruby.version}"
        end

        CachedExtension.new(@ruby, "profiler", subject: "the allocation profiler").library do
          @notify.call("Compiling the profiler for #{@ruby.label} (once)")
        end
      end
    end
  end
end
