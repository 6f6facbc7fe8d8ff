# frozen_string_literal: true

module Railgauge
  module Profiles
    module Surveyed
      # A call of the program's own that has made a relation.
      class Site < Value
        attr_reader :file #: String
        attr_reader :line #: Integer
        # Its method has one of these. A backtrace does not tell one scope from another.
        attr_reader :names #: Array[String]
        # False for a finder, which gives records.
        attr_reader :gives_relation #: bool

        #: ([String, Integer, Array[String], bool]) -> Site
        def self.from_row(row)
          file, line, names, gives_relation = row
          new(file:, line:, names:, gives_relation:)
        end
      end
    end
  end
end
