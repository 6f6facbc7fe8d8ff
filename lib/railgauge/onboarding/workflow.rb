# frozen_string_literal: true

require "json"

module Railgauge
  module Onboarding
    # A GitHub Actions workflow that compares a pull request with its base.
    class Workflow
      PATH = ".github/workflows/railgauge.yml" #: String
      # Its base is the merge commit's first parent. The event's `base.sha` can lag behind that, and others' commits
      # would then count as the change.
      TEMPLATE = File.join(ROOT, "lib/railgauge/onboarding/workflow.yml.template") #: String

      # @rbs @folder: String
      # @rbs @file: String

      #: (String, force: bool) -> void
      def initialize(folder, force:)
        @folder = folder
        @file = File.join(repository_root, PATH)
        raise InputError.new("#{@file} is there already", hint: "--force replaces it") if File.exist?(@file) && !force
      end

      # With the gem that it installs. Gives their paths within the repository.
      #: () -> Array[String]
      def write
        gem = WorkflowGem.write(repository_root)
        template = File.read(TEMPLATE, encoding: "UTF-8")
        text = format(template, folder: JSON.generate(folder_in_repository), ruby: JSON.generate(ruby_version), gem:)
        System::AtomicFile.write(@file, text)
        [PATH, gem]
      end

      private

      #: () -> String
      def repository_root
        root = System::Git.run(@folder, "rev-parse", "--show-toplevel") if File.directory?(@folder)
        raise InputError.new("#{@folder} is not in a git repository", hint: "a workflow compares commits") unless root

        root.chomp
      end

      #: () -> String
      def folder_in_repository
        prefix = System::Git.run(@folder, "rev-parse", "--show-prefix").to_s.chomp
        prefix.empty? ? "." : prefix.chomp("/")
      end

      #: () -> String?
      def ruby_version
        file = File.join(@folder, ".ruby-version")
        pinned = AppText.read(file)[/[\w.-]+/] if File.file?(file)
        pinned || RUBY_VERSION[/\d+\.\d+/]
      end
    end
  end
end
