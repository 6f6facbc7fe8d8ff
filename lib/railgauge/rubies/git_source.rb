# frozen_string_literal: true

module Railgauge
  module Rubies
    # Ruby's source at one commit of a repository. A remote one is fetched into the cache.
    class GitSource
      # What git needs to reach a remote.
      NETWORK_VARIABLES = %w[SSH_AUTH_SOCK GIT_SSH_COMMAND https_proxy HTTPS_PROXY].freeze #: Array[String]

      # @rbs @build: Build
      # @rbs @at: Location?
      # @rbs @repository: String

      # The commit.
      attr_reader :key #: String

      #: (Build, at: Location?) -> void
      def initialize(build, at:)
        @build = build
        @at = at
        @repository = build.remote? ? update_mirror : build.source
        refuse("#{build.source} is not a git repository, so it has no `ref`", hint: "remove `ref`") unless repository?
        @key = find_commit
      end

      # Gives the top of the source.
      #: (String) -> String
      def write(folder)
        archive = File.join(folder, "source.tar")
        archived = git("archive", "--format=tar", "--prefix=ruby/", "--output", archive, key)
        raise MeasureError.new("git could not read #{key}", at: @at) unless archived

        TarballSource.new(archive, at: @at).write(File.join(folder, "source"))
      end

      private

      #: () -> bool
      def repository? = File.directory?(@repository) && !git("rev-parse", "--git-dir").nil?

      #: () -> String
      def find_commit
        answer = git("rev-parse", "--verify", "--quiet", "#{@build.ref || "HEAD"}^{commit}")
        commit = answer.to_s[System::Git::COMMIT_LINE]
        commit || refuse("Ruby's source has no revision #{@build.ref}", hint: "check the name, or fetch it")
      end

      # Gives the mirror's folder. A fetch may fail: with no network, the copy from last time will do.
      #: () -> String
      def update_mirror
        System::Cache.locked(System::Cache.path("sources", System::Cache.key(@build.source))) do |mirror|
          if cloned?(mirror)
            reach_remote(mirror, "fetch", "--quiet", "--prune", "origin")
          else
            clone_into(mirror)
          end
          mirror
        end
      end

      #: (String) -> void
      def clone_into(mirror)
        reach_remote(mirror, "clone", "--quiet", "--mirror", "--", @build.source, ".")
        return if cloned?(mirror)

        refuse("git could not clone Ruby's source", hint: "check the URL, or clone it yourself and name the folder")
      end

      #: (String) -> bool
      def cloned?(mirror) = File.exist?(File.join(mirror, "HEAD"))

      #: (String, *String) -> void
      def reach_remote(mirror, *arguments)
        env = ENV.to_h.slice(*NETWORK_VARIABLES).merge("GIT_TERMINAL_PROMPT" => "0")
        System::Git.run(mirror, *arguments, env:)
      end

      #: (*String) -> String?
      def git(*arguments) = System::Git.run(@repository, *arguments)

      #: (String, hint: String) -> bot
      def refuse(message, hint:) = raise(InputError.new(message, at: @at, hint:))
    end
  end
end
