# frozen_string_literal: true

module Railgauge
  # A variant's program failed to boot, or did other work than was asked.
  class TrialFailure < MeasureError
    # Actions that it had got right.
    attr_reader :served #: Integer
    # What was wrong, without the workload, variant, action and user that the message names.
    attr_reader :problem #: String

    # @rbs @final: bool

    # @rbs message: String
    # @rbs variant: String
    # @rbs served: Integer
    # @rbs final: bool
    # @rbs problem: String
    # @rbs at: Location?
    # @rbs hint: String?
    # @rbs details: String?
    # @rbs code: Symbol?
    # @rbs return: void
    def initialize(message, variant:, served:, final:, problem: message, at: nil, hint: nil, details: nil, code: nil)
      super(message, at:, hint:, details:, code:, variant:)
      @served = served
      @final = final
      @problem = problem
    end

    # Whether another attempt would fail in the same way, as after a hang.
    #: () -> bool
    def final? = @final
  end
end
