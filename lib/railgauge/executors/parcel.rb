# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Executors
    # What a host is sent: Railgauge itself, and the files that an experiment names, each under its full path.
    class Parcel
      GEM = "gem" #: String
      FILES = "files" #: String
      GEM_FOLDERS = %w[ext lib probe worker workloads].freeze #: Array[String]
      # A repository's settings may hold a token, and its hooks are the user's own.
      PRIVATE_GIT_ENTRIES = %w[config hooks logs FETCH_HEAD].freeze #: Array[String]
      PACKING_TIMEOUT_SECONDS = 3600 #: Integer

      # The folders and files, as they were when the parcel was made.
      attr_reader :paths #: Array[String]
      # The keys that were left out when it was packed.
      attr_reader :withheld #: Array[String]

      # @rbs @experiment: Experiment
      # @rbs @with_keys: bool

      #: (Experiment, ?with_keys: bool) -> void
      def initialize(experiment, with_keys: false)
        @experiment = experiment
        @with_keys = with_keys
        @withheld = []
        refuse_home_folder
        @paths = outermost_workloads.map(&:root) + git_folders + named_files
      end

      # Yields a tarball.
      #: () { (String) -> void } -> void
      def pack
        System::Scratch.open do |scratch|
          contents = File.join(scratch, "parcel")
          copy_railgauge(File.join(contents, GEM))
          copy_experiment(File.join(contents, FILES))
          tarball = File.join(scratch, "parcel.tar.gz")
          compress(contents, tarball)
          yield tarball
        end
      end

      private

      #: () -> void
      def refuse_home_folder
        return unless File.directory?(Dir.home)

        home = File.realpath(Dir.home)
        too_wide = outermost_workloads.find { |workload| Relocation.within?(home, File.realpath(workload.root)) }
        return unless too_wide

        raise InputError.new("#{too_wide.name} runs in #{too_wide.root}, all of which would be sent",
          at: too_wide.location, hint: "give it a folder of its own")
      end

      # Such a path travels with Railgauge itself.
      #: (String) -> bool
      def builtin?(path) = Relocation.within?(path, Builtin::FOLDER)

      #: () -> Array[Workload]
      def own_workloads = @experiment.workloads.reject { |workload| builtin?(workload.root) }

      # Those whose folders hold the folders of all others.
      #: () -> Array[Workload]
      def outermost_workloads
        workloads = own_workloads.uniq(&:root)
        workloads.reject do |workload|
          other_roots = workloads.map(&:root) - [workload.root]
          other_roots.any? { |root| Relocation.within?(workload.root, root) }
        end
      end

      #: () -> Array[String]
      def named_files
        variants = @experiment.variants
        named = @experiment.workloads.flat_map { |workload| Staging::VariantFiles.new(workload, variants).named }
        lock_files = variants.filter_map(&:gemfile).map { |gemfile| Rubies::BundleInstaller.lock_of(gemfile) }
        patches = variants.filter_map(&:build).flat_map(&:patches)
        (named + lock_files + patches).uniq.select { |file| File.file?(file) && !builtin?(file) }
      end

      #: () -> Array[String]
      def git_folders
        return [] if @experiment.variants.none?(&:ref)

        own_workloads.map { |workload| git_folder_of(workload) }.uniq
      end

      #: (Workload) -> String
      def git_folder_of(workload)
        way_up = System::Git.run(workload.root, "rev-parse", "--show-cdup").to_s.chomp
        folder = File.expand_path("#{way_up}.git", workload.root)
        return folder if File.directory?(folder)

        raise InputError.new("the history of #{workload.name} lies elsewhere, and cannot be sent",
          at: workload.location, hint: "use a clone, not a worktree or a submodule")
      end

      #: (String) -> void
      def copy_railgauge(target)
        FileUtils.mkdir_p(target)
        FileUtils.cp_r(GEM_FOLDERS.map { |name| File.join(ROOT, name) }, target)
        # An installed gem's folders may be read-only, and their copies could then not be deleted.
        FileUtils.chmod_R("u+w", target)
      end

      #: (String) -> void
      def copy_experiment(target)
        @withheld = outermost_workloads.flat_map { |workload| copy_app(workload, File.join(target, workload.root)) }
        history = git_folders.flat_map do |folder|
          (Dir.children(folder) - PRIVATE_GIT_ENTRIES).map { |name| File.join(folder, name) }
        end
        (history + named_files).each { |path| copy_over(path, File.join(target, path)) }
        remove_submodule_settings(target)
      end

      # Each submodule has a repository of its own within the history.
      #: (String) -> void
      def remove_submodule_settings(target)
        git_folders.map { |folder| File.join(target, folder) }.each do |copy|
          repositories = Dir.glob("modules/**/objects", base: copy).map { |path| File.join(copy, File.dirname(path)) }
          repositories.product(PRIVATE_GIT_ENTRIES).each { |folder, name| FileUtils.rm_rf(File.join(folder, name)) }
        end
      end

      # Gives what it withheld.
      #: (Workload, String) -> Array[String]
      def copy_app(workload, folder)
        files = Staging::AppFiles.new(workload)
        Staging::Snapshot.new(files, folder)
        remove_experiment_file(workload, files, folder)
        @with_keys ? [] : WithheldKeys.new(files).remove_from(folder)
      end

      # Its `env` may hold keys, and a worker has the experiment from its order.
      #: (Workload, Staging::AppFiles, String) -> void
      def remove_experiment_file(workload, files, folder)
        location = workload.location
        return unless location&.line && File.file?(location.file)

        path = File.realpath(location.file).delete_prefix("#{files.root}/")
        File.delete(File.join(folder, path)) if files.entries.key?(path)
      end

      #: (String, String) -> void
      def copy_over(path, copy)
        FileUtils.mkdir_p(File.dirname(copy))
        FileUtils.rm_f(copy)
        FileUtils.cp_r(path, copy, preserve: true)
      end

      #: (String, String) -> void
      def compress(folder, tarball)
        # Without this, the tar of macOS adds a file of attributes beside each one.
        env = ENV.to_h.slice("PATH").merge("COPYFILE_DISABLE" => "1")
        command = System::Command.new(argv: ["tar", "-czf", tarball, "."], env:, chdir: folder)
        outcome = System::Child.capture(command, timeout_seconds: PACKING_TIMEOUT_SECONDS)
        raise MeasureError.new("could not pack the files for the hosts", details: outcome.tail) unless outcome.success
      end
    end
  end
end
