# frozen_string_literal: true

module Railgauge
  # The question is sound, but the program or the machine did not let it be measured.
  class MeasureError < Error
  end
end
