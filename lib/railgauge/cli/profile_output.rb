# frozen_string_literal: true

module Railgauge
  module CLI
    # Saves the files of `profile` or `explain` in their folder, and prints the result.
    class ProfileOutput
      # @rbs @folder: String
      # @rbs @options: Options
      # @rbs @console: Console

      # The folder is made at once, so that no profile is lost for want of a place.
      #: (String, Options, Console) -> void
      def initialize(folder, options, console)
        @folder = folder
        @options = options
        @console = console
        Store::OutFolder.make(folder)
      end

      #: (Profiles::Profile) -> void
      def publish_profile(profile)
        publish("profile", files: Profiles::Files.profile(profile), text: Profiles::Terminal.profile(profile))
      end

      #: (Profiles::Explanation) -> void
      def publish_explanation(explanation)
        files = Profiles::Files.explanation(explanation)
        publish("explain", files:, text: Profiles::Terminal.explanation(explanation))
      end

      private

      #: (String, files: Hash[String, String], text: String) -> void
      def publish(basename, files:, text:)
        Profiles::Files.write(@folder, files)
        @console.show(@options.json? ? files.fetch("#{basename}.json") : text)
        @console.tell("\nPage: #{File.join(@folder, "#{basename}.html")}")
      end
    end
  end
end
