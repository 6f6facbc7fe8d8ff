# frozen_string_literal: true

module Railgauge
  module Traffic
    # One thing that a simulated user does. Signing in is one too, which is never dealt.
    class Action < Value
      attr_reader :name #: String
      attr_reader :weight #: Integer
      attr_reader :block #: ^(User) -> void
      attr_reader :location #: Location?
    end
  end
end
