# frozen_string_literal: true

module Railgauge
  module Reports
    module Comments
      # What `explain` found between a variant and its baseline.
      class Blame < Value
        # A method that costs more.
        class Culprit < Value
          attr_reader :name #: String
          # Such as "app/models/story.rb:12". Nil outside the program's own code.
          attr_reader :place #: String?
          # Such as "+1.2 ms and +300 objects".
          attr_reader :cost #: String
        end

        attr_reader :workload #: String
        attr_reader :baseline #: String
        attr_reader :variant #: String
        # The largest first.
        attr_reader :culprits #: Array[Culprit]
      end
    end
  end
end
