# frozen_string_literal: true

module Railgauge
  # The error that ended a worker, in a form that can travel to its controller.
  class Halt < Value
    defaults variant: nil

    attr_reader :host #: String
    attr_reader :message #: String
    attr_reader :hint #: String?
    attr_reader :details #: String?
    attr_reader :bad_input #: bool
    # The name of the variant that the error blames.
    attr_reader :variant #: String?

    #: () -> Error
    def error
      error_class = bad_input ? InputError : MeasureError
      error_class.new("on #{host}: #{message}", hint:, details:, variant:)
    end
  end
end
