# frozen_string_literal: true

module Railgauge
  module Traffic
    # One action by one user, with all the randomness that it may use, so that every variant gets the same requests.
    class Step < Value
      attr_reader :action #: String
      # From 1.
      attr_reader :user #: Integer
      attr_reader :seed #: Integer

      # There is one for every action, and Value's own checks would be a tenth of the client's work.
      #: (action: String, user: Integer, seed: Integer) -> void
      def initialize(action:, user:, seed:)
        @action = action
        @user = user
        @seed = seed
        freeze
      end
    end
  end
end
