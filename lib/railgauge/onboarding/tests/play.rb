# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Tests
      # The requests of one action: a test's request, and perhaps another test's that takes it back.
      class Play < Value
        defaults undo: nil, made: nil, counterparts: {}

        attr_reader :request #: Request
        attr_reader :undo #: Request?
        # The new row that `undo` is to name, if it names one.
        attr_reader :made #: Insertion?
        # For the label of each other row that `undo` names, that of the row which `request` names in its place.
        attr_reader :counterparts #: Hash[String, String]

        #: () -> Array[Request]
        def requests = [request, undo].compact

        # The part of `undo` that names the new row.
        #: () -> Part?
        def made_part = undo&.parts("row")&.find { |part| !counterparts.key?(part.label) }
      end
    end
  end
end
