# frozen_string_literal: true

module Railgauge
  module Running
    # A runner's line to the user, for a run that is only a step of something else: it passes notes on, and shows no progress.
    class Notes
      # @rbs @notify: ^(String) -> void

      #: (^(String) -> void) -> void
      def initialize(notify)
        @notify = notify
      end

      #: (String) -> void
      def note(text) = @notify.call(text)

      #: (Run) -> void
      def update(_run) = nil
    end
  end
end
