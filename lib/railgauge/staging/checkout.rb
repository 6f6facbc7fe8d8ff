# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Staging
    # An app at a git revision, checked out apart from the user's tree and index, with the files that git does not track.
    class Checkout
      # New code that is not committed yet is part of no revision. Databases, keys and local settings are needed by all.
      UNCOMMITTED_CODE = %r{\A(app|lib|config|db)/.*\.(rb|erb|rake|haml|slim|jbuilder)\z} #: Regexp

      attr_reader :commit #: String

      # @rbs @workload: Workload
      # @rbs @variant: Variant

      #: (Workload, Variant) -> void
      def initialize(workload, variant)
        @workload = workload
        @variant = variant
        refuse("#{workload.name} is built in, and has no revisions", "use `ref` with your own `app`, `script` or `command`") if workload.builtin
        refuse("#{workload.root} is not in a git repository", "`ref` needs git, and an app that it tracks") unless git("rev-parse", "--git-dir")
        @commit = git("rev-parse", "--verify", "--quiet", "#{variant.ref}^{commit}")&.[](/^\h{40,}$/) ||
          refuse("git knows no such revision", "check the name; a shallow clone needs `git fetch origin #{variant.ref}`, and then it is `origin/#{variant.ref}`")
        refuse("the app has no config.ru there", "choose a later revision") if workload.kind_traits.serves_http && !git("cat-file", "-e", "#{commit}:./config.ru")
      end

      # The app's files at this revision, written under the folder.
      #: (AppFiles, String) -> AppFiles
      def files(working, folder)
        prefix = git("rev-parse", "--show-prefix").to_s.chomp.chomp("/")
        top = working.root.delete_suffix("/#{prefix}")
        # The same names above it as the working tree has, so that paths are equally long in every variant.
        tree = File.join(folder, *top.split("/").last(AppCopy::ANCESTORS))
        write_tree(top, tree, File.join(folder, "index"))
        root = File.join(tree, prefix)
        companions(working).each { |path| copy(working, path, root) }
        AppFiles.new(@workload, root:)
      end

      private

      #: (String, String, String) -> void
      def write_tree(top, tree, index)
        FileUtils.mkdir_p(tree)
        env = {"GIT_INDEX_FILE" => index}
        settings = %w[core.sparseCheckout core.splitIndex core.fsmonitor].flat_map { |name| ["-c", "#{name}=false"] }
        written = [["read-tree", commit], ["checkout-index", "--all", "--force", "--prefix=#{tree}/"]].all? { |words| System::Git.run(top, *settings, *words, env:) }
        raise MeasureError.new("git could not check out #{@variant.ref}", hint: "the disk may be full, or the clone incomplete") unless written
      end

      #: (AppFiles) -> Array[String]
      def companions(working)
        tracked = listed("--cached").to_h { |path| [path, true] }
        left_out = listed("--others", "--exclude-standard").select { |path| path.b.match?(UNCOMMITTED_CODE) }
        present = working.entries.reject { |path, stat| stat.directory? && File.basename(path) != AppFiles::LINKED }.keys
        # A revision may be older than the files that the experiment's own commands name.
        named = present & [*@workload.setup, *@workload.reset, @workload.command, @workload.script].flatten.compact.map { |word| word.delete_prefix("./").delete_prefix("#{@workload.root}/") }
        (present.reject { |path| tracked.key?(path) } - left_out) | named
      end

      #: (*String) -> Array[String]
      def listed(*options) = git("ls-files", "-z", *options).to_s.split("\0")

      #: (AppFiles, String, String) -> void
      def copy(working, path, root)
        source = File.join(working.root, path)
        target = File.join(root, path)
        return if File.exist?(target) || File.symlink?(target)

        FileUtils.mkdir_p(File.dirname(target))
        (File.basename(path) == AppFiles::LINKED) ? File.symlink(source, target) : FileUtils.copy_entry(source, target, true)
      end

      #: (*String) -> String?
      def git(*arguments) = System::Git.run(@workload.root, *arguments)

      #: (String, String) -> bot
      def refuse(problem, hint) = raise(InputError.new("variant #{@variant.name} asks for ref #{@variant.ref}, but #{problem}", at: @variant.location("ref"), hint:))
    end
  end
end
