# frozen_string_literal: true

module Railgauge
  module Profiles
    # The files that a profile or an explanation is saved as: texts by name.
    module Files
      EXPLANATION = "explain.json" #: String

      #: (Profile) -> Hash[String, String]
      def self.profile(profile)
        files = {
          "profile.json" => Json.profile(profile),
          "profile.html" => Page.profile(profile).to_s,
          "callgrind.out" => Callgrind.new(profile).to_s
        }
        files.merge(StackFiles.new(profile).to_h)
      end

      #: (Explanation) -> Hash[String, String]
      def self.explanation(explanation)
        {EXPLANATION => Json.explanation(explanation), "explain.html" => Page.explanation(explanation).to_s}
      end

      #: (String, Hash[String, String]) -> void
      def self.write(folder, files)
        files.each { |name, text| System::AtomicFile.write(File.join(folder, name), text) }
      end
    end
  end
end
