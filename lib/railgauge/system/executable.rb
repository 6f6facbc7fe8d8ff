# frozen_string_literal: true

module Railgauge
  module System
    # Finds programs as a shell would.
    module Executable
      #: (String, ?path: String?) -> String?
      def self.find(name, path: Utf8.env["PATH"])
        candidates(name, path).find { |file| File.file?(file) && File.executable?(file) }
      end

      #: (String, String?) -> Array[String]
      def self.candidates(name, path)
        return [name] if name.include?("/")

        path.to_s.split(":").map { |folder| File.join(folder, name) }
      end
      private_class_method :candidates
    end
  end
end
