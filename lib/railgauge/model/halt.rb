# frozen_string_literal: true

module Railgauge
  # The error that ended a worker, in a form that can travel to its controller.
  class Halt < Value
    attr_reader :host #: String
    attr_reader :message #: String
    attr_reader :hint #: String?
    attr_reader :details #: String?
    attr_reader :bad_input #: bool

    #: () -> Error
    def error = (bad_input ? InputError : MeasureError).new("on #{host}: #{message}", hint:, details:)
  end
end
