# frozen_string_literal: true

module Railgauge
  module Profiles
    module Recorded
      # A method or a block, as the measured Ruby labelled it.
      class Frame < Value
        attr_reader :label #: String
        attr_reader :file #: String?
        # Where its definition starts.
        attr_reader :line #: Integer?

        #: ([String | Symbol | nil, String?, Integer?]) -> Frame
        def self.from_row(row)
          label, file, line = row
          new(label: label.to_s, file:, line:)
        end

        # A program makes up the names of threads, of methods and of code that it evaluates.
        #: (System::Secrets) -> Frame
        def without(secrets)
          path = file
          path = secrets.scrub_values(path) if path && !path.start_with?("/")
          with(label: secrets.scrub_values(label), file: path)
        end
      end
    end
  end
end
