# frozen_string_literal: true

module Railgauge
  module Measuring
    module Counts
      # The paths of the counters' C extensions. Nil for a Ruby that cannot have one, which is tried only once.
      module Extensions
        # By the name of the extension and the Ruby's fingerprint.
        FAILED = [] #: Array[Array[String]]

        #: (Rubies::Interpreter) -> String?
        def self.profiler(ruby)
          compiled("profiler", ruby) { Rubies::ProfilerExtension.new(ruby, notify: ->(_text) {}).library }
        end

        #: (Rubies::Interpreter) -> String?
        def self.pauses(ruby)
          extension = Rubies::CachedExtension.new(ruby, "pauses", subject: "the timer of pauses")
          compiled("pauses", ruby) { extension.library { nil } }
        end

        #: (String, Rubies::Interpreter) { () -> String } -> String?
        def self.compiled(name, ruby)
          yield if ruby.cruby? && !FAILED.include?([name, ruby.fingerprint])
        rescue MeasureError
          FAILED << [name, ruby.fingerprint]
          nil
        end
        private_class_method :compiled
      end
    end
  end
end
