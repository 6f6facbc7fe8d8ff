# frozen_string_literal: true

module Railgauge
  module Rubies
    # The gems of one Gemfile, installed for one Ruby.
    class Bundle < Value
      defaults env: {}, gems: {}, load_paths: {}, lock: nil

      # The variables under which `require "bundler/setup"` finds them, but for BUNDLE_GEMFILE.
      attr_reader :env #: Hash[String, String]
      # Versions by name.
      attr_reader :gems #: Hash[String, String]
      attr_reader :load_paths #: Hash[String, Array[String]]
      # The text of the lock file that they came from.
      attr_reader :lock #: String?
    end
  end
end
