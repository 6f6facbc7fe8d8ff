# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Staging
    # An app at a git revision, checked out apart from the user's tree and index, with the files that git does not
    # track.
    class Checkout
      # New code that is not committed yet is part of no revision. Databases, keys and local settings are needed by all.
      UNCOMMITTED_CODE = %r{\A(app|lib|config|db)/.*\.(rb|erb|rake|haml|slim|jbuilder)\z} #: Regexp
      # The user's own settings for these would apply to the private index too.
      GIT_SETTINGS = %w[
        -c core.sparseCheckout=false -c core.splitIndex=false -c core.fsmonitor=false
      ].freeze #: Array[String]

      attr_reader :commit #: String

      # @rbs @workload: Workload
      # @rbs @variant: Variant

      #: (Workload, Variant) -> void
      def initialize(workload, variant)
        @workload = workload
        @variant = variant
        require_repository
        @commit = resolve_ref
        require_rackup_file if workload.kind_traits.serves_http
      end

      # The app's files at this revision, written under the folder.
      #: (AppFiles, String) -> AppFiles
      def write_files(working, folder)
        prefix = git("rev-parse", "--show-prefix").to_s.chomp.chomp("/")
        top = working.root.delete_suffix("/#{prefix}")
        # The same names above it as the working tree has, so that paths are equally long in every variant.
        tree = File.join(folder, *top.split("/").last(AppCopy::ANCESTORS))
        write_tree(top, tree, index: File.join(folder, "index"))

        root = File.join(tree, prefix)
        companions(working).each { |path| copy_companion(File.join(working.root, path), File.join(root, path)) }
        AppFiles.new(@workload, root:)
      end

      private

      #: () -> void
      def require_repository
        if @workload.builtin
          refuse("#{@workload.name} is built in, and has no revisions",
            hint: "use `ref` with your own `app`, `script` or `command`")
        end
        return if git("rev-parse", "--git-dir")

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

      #: (String, String, index: String) -> void
      def write_tree(top, tree, index:)
        FileUtils.mkdir_p(tree)
        env = {"GIT_INDEX_FILE" => index}
        steps = [["read-tree", commit], ["checkout-index", "--all", "--force", "--prefix=#{tree}/"]]
        return if steps.all? { |words| System::Git.run(top, *GIT_SETTINGS, *words, env:) }

        hint = "the disk may be full, or the clone incomplete"
        raise MeasureError.new("git could not check out #{@variant.ref}", hint:, variant: @variant.name)
      end

      # The files of the working tree that every revision gets.
      #: (AppFiles) -> Array[String]
      def companions(working)
        present = working.entries.reject { |path, stat| stat.directory? && !linked?(path) }.keys
        untracked = present - listed_files("--cached")
        new_code = listed_files("--others", "--exclude-standard").select { |path| path.b.match?(UNCOMMITTED_CODE) }
        (untracked - new_code) | (present & paths_in_commands)
      end

      # A revision may be older than the files that the experiment's own commands name.
      #: () -> Array[String]
      def paths_in_commands
        words = [*@workload.setup.flatten, *@workload.reset.flatten, *@workload.command, @workload.script].compact
        words.map { |word| word.delete_prefix("./").delete_prefix("#{@workload.root}/") }
      end

      #: (*String) -> Array[String]
      def listed_files(*options) = git("ls-files", "-z", *options).to_s.split("\0")

      #: (String) -> bool
      def linked?(path) = File.basename(path) == AppFiles::LINKED

      #: (String, String) -> void
      def copy_companion(source, target)
        return if File.exist?(target) || File.symlink?(target)

        FileUtils.mkdir_p(File.dirname(target))
        if linked?(source)
          File.symlink(source, target)
        else
          FileUtils.copy_entry(source, target, true)
        end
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
