# frozen_string_literal: true

module Railgauge
  module Staging
    # An app at a git revision, checked out apart from the user's tree and index, with the files that git does not
    # track.
    class Checkout
      attr_reader :commit #: String

      # @rbs @workload: Workload
      # @rbs @variant: Variant
      # @rbs @repository: Revisions::Repository

      #: (Workload, Variant) -> void
      def initialize(workload, variant)
        @workload = workload
        @variant = variant
        @repository = find_repository
        @commit = resolve_ref
        require_rackup_file if workload.kind_traits.serves_http
      end

      # The app's files at this revision, written under the folder.
      #: (AppFiles, String) -> AppFiles
      def write_files(working, folder)
        top = @repository.working
        # The same names above it as the working tree has, so that paths are equally long in every variant.
        tree = File.join(folder, *top.split("/").last(AppCopy::ANCESTORS))
        Revisions::Tree.new(@repository, commit, app: working.root).write(tree, index: File.join(folder, "index"))

        root = File.join(tree, working.root.delete_prefix(top))
        Revisions::Companions.new(@workload, working).copy_to(root, tree:)
        Revisions::WorkspacePackages.link_above(working.root, top:, tree:)
        Revisions::ExperimentFiles.new(@workload, @variant, top:).copy_to(tree)
        refuse("#{working.root} is not part of it", hint: "choose a later revision") unless File.directory?(root)
        AppFiles.new(@workload, root:)
      rescue Revisions::Lacking => lacking
        refuse(lacking.message, hint: lacking.hint)
      end

      private

      #: () -> Revisions::Repository
      def find_repository
        if @workload.builtin
          refuse("#{@workload.name} is built in, and has no revisions",
            hint: "use `ref` with your own `app`, `script` or `command`")
        end
        repository = Revisions::Repository.around(@workload.root)
        return repository if repository

        refuse("#{@workload.root} is not in a git repository", hint: "`ref` needs git, and an app that it tracks")
      end

      #: () -> String
      def resolve_ref
        ref = @variant.ref
        commit = git("rev-parse", "--verify", "--quiet", "#{ref}^{commit}").to_s[/^\h{40,}$/]
        return commit if commit

        refuse("git knows no such revision",
          hint: "check the name; a shallow clone needs `git fetch origin #{ref}`, and then it is `origin/#{ref}`")
      end

      #: () -> void
      def require_rackup_file
        return if git("cat-file", "-e", "#{commit}:./config.ru")

        refuse("the app has no config.ru there", hint: "choose a later revision")
      end

      #: (*String) -> String?
      def git(*arguments) = System::Git.run(@workload.root, *arguments)

      #: (String, hint: String) -> bot
      def refuse(problem, hint:)
        message = "variant #{@variant.name} asks for ref #{@variant.ref}, but #{problem}"
        raise InputError.new(message, at: @variant.location("ref"), hint:, variant: @variant.name)
      end
    end
  end
end
