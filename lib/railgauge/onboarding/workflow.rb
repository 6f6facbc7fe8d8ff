# frozen_string_literal: true

require "erb"
require "json"

module Railgauge
  module Onboarding
    # A GitHub Actions workflow that compares a pull request with its base, and comments on it.
    class Workflow
      PATH = ".github/workflows/railgauge.yml" #: String
      # Its base is the merge commit's first parent. The event's `base.sha` can lag behind that, and others' commits
      # would then count as the change.
      TEMPLATE = File.join(ROOT, "lib/railgauge/onboarding/workflows/railgauge.yml.erb") #: String

      # What the runner will lack, once the workflow is written.
      attr_reader :remarks #: Array[String]

      # @rbs @project: Workflows::Project

      #: (String, force: bool) -> void
      def initialize(folder, force:)
        @project = Workflows::Project.new(folder)
        @remarks = []
        raise InputError.new("#{file} is there already", hint: "--force replaces it") if File.exist?(file) && !force
      end

      # With the gem that it installs. Gives their paths within the repository.
      #: () -> Array[String]
      def write
        text = to_s
        gem = WorkflowGem.write(@project.top)
        System::AtomicFile.write(file, text)
        [PATH, gem]
      end

      #: () -> String
      def to_s
        database = Workflows::Database.for(@project)
        local_files = Workflows::LocalFiles.new(@project)
        @remarks = local_files.remarks
        ERB.new(File.read(TEMPLATE, encoding: "UTF-8"), trim_mode: "-").result_with_hash({
          quoted: method(:quoted), folder: @project.folder, branch: @project.default_branch, gem: WorkflowGem::PATH,
          submodules: @project.submodules?, large_files: @project.large_files?,
          ruby: Workflows::Ruby.new(@project), javascript: Workflows::Javascript.for(@project),
          database:, local_files:, packages: Workflows::Packages.for(@project) | [*database&.client]
        })
      end

      private

      #: () -> String
      def file = File.join(@project.top, PATH)

      # GitHub works out `${{` even within quotes.
      #: (String) -> String
      def quoted(text) = JSON.generate(text.gsub("${{", "${{ '${{' }}"))
    end
  end
end
