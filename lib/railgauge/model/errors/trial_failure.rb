# frozen_string_literal: true

module Railgauge
  # A variant's program failed to boot, or did other work than was asked.
  class TrialFailure < MeasureError
    attr_reader :variant #: String
    # Actions that it had got right.
    attr_reader :served #: Integer

    # @rbs @hung: bool

    #: (String, variant: String, served: Integer, hung: bool, ?at: Location?, ?hint: String?, ?details: String?) -> void
    def initialize(message, variant:, served:, hung:, at: nil, hint: nil, details: nil)
      super(message, at:, hint:, details:)
      @variant = variant
      @served = served
      @hung = hung
    end

    #: () -> bool
    def hung? = @hung
  end
end
