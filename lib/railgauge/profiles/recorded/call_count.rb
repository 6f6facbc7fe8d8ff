# frozen_string_literal: true

module Railgauge
  module Profiles
    module Recorded
      # How often one method was called, by ruby-prof's exact count.
      class CallCount < Value
        attr_reader :frame #: Frame
        attr_reader :times #: Integer

        #: ([String, String?, Integer?, Integer]) -> CallCount
        def self.from_row(row)
          label, file, line, times = row
          new(frame: Frame.new(label:, file:, line:), times:)
        end

        #: (System::Secrets) -> CallCount
        def without(secrets) = with(frame: frame.without(secrets))
      end
    end
  end
end
