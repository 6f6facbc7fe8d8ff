# frozen_string_literal: true

module Railgauge
  module Onboarding
    # The files that `init` writes into an app. They come early, so that a failure leaves something to mend, and the
    # next `init` goes on from them.
    class Files
      EXPERIMENT = Config::ExperimentFile::USUAL_FILE #: String
      SCENARIO = "railgauge/scenario.rb" #: String
      SEEDS = "railgauge/seeds.rb" #: String

      UNFINISHED = "# `railgauge init` has not finished this file." #: String
      # What follows that in each file.
      PROMISES = {
        EXPERIMENT => "Run again, it keeps only `env`, `allow` and the first variant.",
        SCENARIO => "Run again, it replaces the file, unless you delete this line."
      }.freeze #: Hash[String, String]

      # Their paths in the app.
      attr_reader :written #: Array[String]

      # @rbs @root: String
      # @rbs @force: bool
      # @rbs @kept: Array[String]

      # Whether `init` has been through, or the user has written an experiment.
      #: (String) -> bool
      def self.complete_in?(root)
        files = new(root, force: true)
        files.finished?(EXPERIMENT) && !files.unfinished?(SCENARIO)
      end

      #: (String, force: bool) -> void
      def initialize(root, force:)
        @root = root
        @force = force
        @written = []
        @kept = force ? [] : Dir.glob("{#{EXPERIMENT},railgauge/**/*}", base: root).select { |path| finished?(path) }
        refuse(SCENARIO) if kept?(SCENARIO)
        refuse(EXPERIMENT) if kept?(EXPERIMENT) && !text_of(EXPERIMENT).include?(SCENARIO)
      end

      #: (String) -> String
      def path_of(path) = File.join(@root, path)

      # Whether it is the user's by now, and stays as it is.
      #: (String) -> bool
      def kept?(path) = @kept.include?(path)

      # As an earlier `init` left it, with what the user has mended. Its scenario must be there.
      #: () -> Experiment?
      def earlier_experiment
        Config::ExperimentFile.load(path_of(EXPERIMENT)) if !@force && exist?(EXPERIMENT)
      end

      # A first draft, which takes the place of no other.
      #: (String, String) -> void
      def draft(path, text)
        redraft(path, text) unless exist?(path)
      end

      #: (String, String) -> void
      def redraft(path, text) = write(path, "#{UNFINISHED} #{PROMISES.fetch(path)}\n#{text}")

      #: (String, String) -> void
      def write(path, text)
        replace(path, text) unless kept?(path)
      end

      #: (String, String) -> void
      def replace(path, text)
        System::AtomicFile.write(path_of(path), text)
        @written |= [path]
      end

      #: (String) -> bool
      def finished?(path) = exist?(path) && !unfinished?(path)

      #: (String) -> bool
      def unfinished?(path) = PROMISES.key?(path) && exist?(path) && text_of(path).start_with?(UNFINISHED)

      private

      #: (String) -> bool
      def exist?(path) = File.file?(path_of(path))

      #: (String) -> String
      def text_of(path) = AppText.read(path_of(path))

      #: (String) -> bot
      def refuse(path)
        fresh_scenario = "to keep the other files, delete that one. " if path == SCENARIO
        hint = "#{fresh_scenario}--force replaces all that `init` wrote"
        raise InputError.new("#{path} is there already", hint:)
      end
    end
  end
end
