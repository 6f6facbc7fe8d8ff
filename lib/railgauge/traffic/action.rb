# frozen_string_literal: true

module Railgauge
  module Traffic
    # One thing that a simulated user does. Signing in is one too, which is never dealt.
    class Action < Value
      defaults label: nil

      attr_reader :name #: String
      # Goes with its requests in a header, so that the probe can tell whose queries and views it sees.
      attr_reader :label #: String?
      attr_reader :weight #: Integer
      attr_reader :block #: ^(User) -> void
      attr_reader :location #: Location?
    end
  end
end
