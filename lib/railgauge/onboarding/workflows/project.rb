# frozen_string_literal: true

require "pathname"

module Railgauge
  module Onboarding
    module Workflows
      # An app in its repository, as a workflow has to know it. Paths start from the app's folder.
      class Project
        USUAL_BRANCHES = %w[refs/heads/main refs/heads/master refs/remotes/origin/HEAD].freeze #: Array[String]
        BRANCH_NAME = "%(if)%(symref)%(then)%(symref:lstrip=3)%(else)%(refname:lstrip=2)%(end)" #: String
        LIST_IGNORED = %w[
          --literal-pathspecs ls-files -z --others --ignored --exclude-standard --
        ].freeze #: Array[String]
        LOCKED_GEM = /^ {4}([\w.-]+) \(/ #: Regexp
        DECLARED_GEM = /^\s*gem\W+([\w.-]+)/ #: Regexp

        # The repository's own folder.
        attr_reader :top #: String
        # The app's, from there.
        attr_reader :folder #: String

        # @rbs @experiment: Experiment?

        #: (String) -> void
        def initialize(root)
          top = System::Git.line(root, "rev-parse", "--show-toplevel") if File.directory?(root)
          raise InputError.new("#{root} is not in a git repository", hint: "a workflow compares commits") unless top

          @top = top
          @folder = Pathname(System::Utf8.labelled(File.realpath(root))).relative_path_from(top).to_s
        end

        # Nil if the app has no experiment file.
        #: () -> Experiment?
        def experiment
          file = Config::ExperimentFile::USUAL_FILE
          @experiment ||= (Config::ExperimentFile.load(full_path(file)) if file?(file))
        end

        # By their variables, those that the experiment names.
        #: () -> Hash[String, String]
        def database_urls
          variables = experiment&.workloads.to_a.flat_map { |workload| workload.env.to_a }.to_h
          variables.select { |name, _url| name.match?(Datastores::OtherServer::VARIABLE) }
        end

        #: () -> Array[String]
        def gems
          locked = read("{Gemfile.lock,gems.locked}").scan(LOCKED_GEM)
          (locked.empty? ? read("{Gemfile,gems.rb}").scan(DECLARED_GEM) : locked).flatten.compact
        end

        # The ways from the app's folder to itself and to those above it in the repository, such as "../".
        #: () -> Array[String]
        def ways_up = (0..folder.split("/").grep_v(".").size).map { |levels| "../" * levels }

        #: (String) -> String
        def from_top(path) = File.expand_path(path, "/#{folder}").delete_prefix("/").sub(/\A\z/, ".")

        #: (String) -> bool
        def file?(path) = File.file?(full_path(path))

        #: (String) -> Array[String]
        def files(pattern) = Dir.glob(pattern, File::FNM_DOTMATCH, base: full_path(".")).select { |path| file?(path) }

        # All the files that match, as one text.
        #: (String) -> String
        def read(pattern) = files(pattern).map { |path| AppText.read(full_path(path)) }.join("\n")

        #: (String) -> String
        def full_path(path) = File.join(top, from_top(path))

        # Those of its files that a fresh clone lacks.
        #: (Array[String]) -> Array[String]
        def ignored(paths)
          return [] if paths.empty?

          paths & git(*LIST_IGNORED, *paths).to_s.split("\0")
        end

        #: () -> String
        def default_branch
          # Sorted by name, so that the origin's own word comes last.
          known = git("for-each-ref", "--format=#{BRANCH_NAME}", *USUAL_BRANCHES).to_s
          known.empty? ? git("branch", "--show-current").to_s.sub(/\A\z/, "main") : known
        end

        #: () -> bool
        def submodules? = file?("#{ways_up.last}.gitmodules")

        #: () -> bool
        def large_files? = ways_up.any? { |way| read("#{way}.gitattributes").include?("filter=lfs") }

        private

        #: (*String) -> String?
        def git(*arguments) = System::Git.line(full_path("."), *arguments)
      end
    end
  end
end
