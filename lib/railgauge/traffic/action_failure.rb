# frozen_string_literal: true

module Railgauge
  module Traffic
    # An error that can end a user's action, and whose message then starts with that action and user.
    # @rbs module-self Error
    module ActionFailure
      # @rbs @problem: String?

      attr_writer :problem #: String?

      # For a reader who knows the action and the user: the request and what was wrong with it.
      # Where no request was under way, this is the whole message.
      #: () -> String
      def problem = @problem || message
    end
  end
end
