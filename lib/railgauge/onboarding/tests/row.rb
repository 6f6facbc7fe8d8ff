# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Tests
      # A row of the test database.
      class Row < Reading
        defaults role: nil, lasting: false, values: {}, references: {}

        # @rbs!
        #   type cell = String | Integer | Float | bool | nil

        attr_reader :label #: String
        attr_reader :table #: String
        # Whether all tests share it, as they do a fixture.
        attr_reader :lasting #: bool
        attr_reader :values #: Hash[String, cell]
        # By column, the label of another row.
        attr_reader :references #: Hash[String, String]
        # Of an account: what it may do, such as ["admin"].
        attr_reader :role #: Array[String]?
      end
    end
  end
end
