# frozen_string_literal: true

module Railgauge
  module Running
    # A runner's line to the user, for a run that is only a step of something else. It passes notes on, and shows no
    # progress.
    class Notes
      # @rbs @notify: notify
      # @rbs @except: Array[Symbol]

      # `except` has the codes of the notes to leave out.
      #: (notify, ?except: Array[Symbol]) -> void
      def initialize(notify, except: [])
        @notify = notify
        @except = except
      end

      #: (String, ?code: Symbol?) -> void
      def note(text, code: nil)
        @notify.call(text) unless code && @except.include?(code)
      end

      #: (Run) -> void
      def update(_run) = nil
    end
  end
end
