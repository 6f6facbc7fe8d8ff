# frozen_string_literal: true

module Railgauge
  module Staging
    module Revisions
      # This machine lacks a part of a revision. Whoever knows the variant turns that into an error for the user.
      class Lacking < StandardError
        attr_reader :hint #: String

        #: (String, hint: String) -> void
        def initialize(problem, hint:)
          super(problem)
          @hint = hint
        end
      end
    end
  end
end
