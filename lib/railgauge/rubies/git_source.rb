# frozen_string_literal: true

module Railgauge
  module Rubies
    # Ruby's source at one commit of a repository. A remote one is fetched into the cache.
    class GitSource
      # @rbs @build: Build
      # @rbs @at: Location?
      # @rbs @repository: String

      attr_reader :key #: String

      #: (Build, Location?) -> void
      def initialize(build, at)
        @build = build
        @at = at
        @repository = build.remote? ? mirror : build.source
        refuse("#{build.source} is not a git repository, so it has no `ref`", "remove `ref`") unless File.directory?(@repository) && git("rev-parse", "--git-dir")
        @key = git("rev-parse", "--verify", "--quiet", "#{build.ref || "HEAD"}^{commit}")&.[](/^\h{40,}$/) ||
          refuse("Ruby's source has no revision #{build.ref}", "check the name, or fetch it")
      end

      # Gives the top of the source.
      #: (String) -> String
      def write(folder)
        archive = File.join(folder, "source.tar")
        git("archive", "--format=tar", "--prefix=ruby/", "--output", archive, key) or raise MeasureError.new("git could not read #{key}", at: @at)
        TarballSource.new(@build.with(source: archive), @at).write(File.join(folder, "source"))
      end

      private

      #: () -> String
      def mirror
        System::Cache.locked(System::Cache.path("sources", System::Cache.key(@build.source))) do |folder|
          env = ENV.to_h.slice("SSH_AUTH_SOCK", "GIT_SSH_COMMAND", "https_proxy", "HTTPS_PROXY").merge("GIT_TERMINAL_PROMPT" => "0")
          words = File.exist?(File.join(folder, "HEAD")) ? %w[fetch --quiet --prune origin] : ["clone", "--quiet", "--mirror", "--", @build.source, "."]
          # With no network, the copy from last time will do.
          System::Git.run(folder, *words, env:) || File.exist?(File.join(folder, "HEAD")) || refuse("git could not clone Ruby's source", "check the URL, or clone it yourself and name the folder")
          folder
        end
      end

      #: (*String) -> String?
      def git(*words) = System::Git.run(@repository, *words)

      #: (String, String) -> bot
      def refuse(message, hint) = raise(InputError.new(message, at: @at, hint:))
    end
  end
end
