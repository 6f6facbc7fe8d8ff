# frozen_string_literal: true

module Railgauge
  module Analysis
    module Verdicts
      # What the rounds say of one guard for one variant.
      class GuardReading < Value
        attr_reader :guard #: Guard
        # Its interval is at the guards' own level.
        attr_reader :comparison #: Comparison
        # :held if the estimate is within the margin. Beyond it, the loss is :proven, :likely, or only :estimated.
        attr_reader :state #: :held | :estimated | :likely | :proven
        # Whether it is held with so much room that more rounds would hardly change that.
        attr_reader :clear #: bool

        #: () -> String?
        def action = guard.action

        #: () -> bool
        def of_jobs? = guard.of_jobs?

        #: () -> bool
        def held? = state == :held

        #: () -> bool
        def proven? = state == :proven

        #: () -> bool
        def likely? = state == :likely

        # Whether more rounds should settle it.
        #: () -> bool
        def open? = !held? && !proven?
      end
    end
  end
end
