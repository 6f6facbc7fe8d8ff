# frozen_string_literal: true

module Railgauge
  module Onboarding
    # Reads the files of an app that `init` looks into, such as its Gemfile.
    module AppText
      MOST_BYTES = 10 * 1024 * 1024 #: Integer

      #: (String) -> String
      def self.read(file)
        System::TextFile.read(file, most_bytes: MOST_BYTES) do
          raise InputError.new("the file is over 10 MB", at: Location.new(file:))
        end
      end
    end
  end
end
