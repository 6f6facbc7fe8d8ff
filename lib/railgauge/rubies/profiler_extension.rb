# frozen_string_literal: true

module Railgauge
  module Rubies
    # Compiles the profilers of time and of allocations for one Ruby, once, into the cache.
    class ProfilerExtension
      VERSIONS = Gem::Requirement.new(">= 3.1", "< 4.1") #: Gem::Requirement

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
        unless VERSIONS.satisfied_by?(Gem::Version.new(@ruby.version))
          raise MeasureError, "the allocation profiler needs Ruby 3.1 to 4.0, not #{@ruby.version}"
        end

        CachedExtension.new(@ruby, "profiler", subject: "the allocation profiler").library do
          @notify.call("Compiling the profiler for #{@ruby.label} (once)")
        end
      end
    end
  end
end
