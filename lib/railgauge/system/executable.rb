# frozen_string_literal: true

module Railgauge
  module System
    # Finds programs as a shell would.
    module Executable
      #: (String, ?path: String?) -> String?
      def self.find(name, path: ENV["PATH"])
        candidates = name.include?("/") ? [name] : path.to_s.split(":").map { |folder| File.join(folder, name) }
        candidates.find { |file| File.file?(file) && File.executable?(file) }
      end
    end
  end
end
