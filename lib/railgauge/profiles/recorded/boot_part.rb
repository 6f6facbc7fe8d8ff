# frozen_string_literal: true

module Railgauge
  module Profiles
    module Recorded
      # What one gem or initializer has cost a boot.
      class BootPart < Value
        defaults file: nil, line: nil

        attr_reader :name #: String
        # Of an initializer.
        attr_reader :file #: String?
        attr_reader :line #: Integer?
        # Without the GC's.
        attr_reader :wall_s #: Float
        # By how much the process has grown. Nil where the system does not tell.
        attr_reader :rss #: Integer?
        attr_reader :objects #: Integer

        #: ([String, String?, Integer?, Float, Integer, Integer], sees_memory: bool) -> BootPart
        def self.from_row(row, sees_memory:)
          name, file, line, wall_s, rss, objects = row
          new(name: System::Masking::Known.scrub(name), file:, line:, wall_s:, rss: (rss if sees_memory), objects:)
        end
      end
    end
  end
end
