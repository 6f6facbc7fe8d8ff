# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Executors
    # What a host is sent: Railgauge itself, and the files that an experiment names, each under its full path.
    class Parcel
      GEM = "gem" #: String
      FILES = "files" #: String
      GEM_FOLDERS = %w[lib probe worker workloads].freeze #: Array[String]
      # A repository's settings may hold a token, and its hooks are the user's own.
      PRIVATE = %w[config hooks logs].freeze #: Array[String]

      # The folders and files, as they were when the parcel was made.
      attr_reader :paths #: Array[String]

      # @rbs @experiment: Experiment

      #: (Experiment) -> void
      def initialize(experiment)
        @experiment = experiment
        wide = folders.find { |workload| Relocation.within?(File.realpath(Dir.home), File.realpath(workload.root)) } if File.directory?(Dir.home)
        raise InputError.new("#{wide.name} runs in #{wide.root}, all of which would be sent", at: wide.location, hint: "give it a folder of its own") if wide

        @paths = folders.map(&:root) + repositories + files
      end

      # Yields a tarball.
      #: () { (String) -> void } -> void
      def pack
        System::Scratch.open do |scratch|
          stage = File.join(scratch, "parcel")
          FileUtils.mkdir_p(File.join(stage, GEM))
          FileUtils.cp_r(GEM_FOLDERS.map { |name| File.join(ROOT, name) }, File.join(stage, GEM))
          # An installed gem's folders may be read-only, and their copies could then not be deleted.
          FileUtils.chmod_R("u+w", stage)
          copy(File.join(stage, FILES))
          tarball = File.join(scratch, "parcel.tar.gz")
          outcome = System::Child.capture(System::Command.new(argv: ["tar", "-czf", tarball, "."], env: ENV.to_h.slice("PATH").merge("COPYFILE_DISABLE" => "1"), chdir: stage), timeout_seconds: 3600)
          raise MeasureError.new("could not pack the files for the hosts", details: outcome.tail) unless outcome.success

          yield tarball
        end
      end

      private

      #: () -> Array[Workload]
      def own_workloads = @experiment.workloads.reject { |workload| Relocation.within?(workload.root, Builtin::FOLDER) }

      # The workloads whose folders hold those of all others.
      #: () -> Array[Workload]
      def folders
        all = own_workloads.uniq(&:root)
        all.reject { |workload| all.any? { |other| other.root != workload.root && Relocation.within?(workload.root, other.root) } }
      end

      #: () -> Array[String]
      def files
        named = @experiment.workloads.flat_map { |workload| Staging::VariantFiles.new(workload, @experiment.variants).named }
        locks = @experiment.variants.filter_map(&:gemfile).map { |gemfile| Rubies::BundleInstaller.lock_of(gemfile) }
        (named + locks + @experiment.variants.filter_map(&:build).flat_map(&:patches)).uniq.select { |file| File.file?(file) && !Relocation.within?(file, Builtin::FOLDER) }
      end

      #: () -> Array[String]
      def repositories
        return [] if @experiment.variants.none?(&:ref)

        own_workloads.map do |workload|
          folder = File.expand_path(File.join(System::Git.run(workload.root, "rev-parse", "--show-cdup").to_s.chomp, ".git").delete_prefix("/"), workload.root)
          File.directory?(folder) ? folder : raise(InputError.new("the history of #{workload.name} lies elsewhere, and cannot be sent", at: workload.location, hint: "use a clone, not a worktree or a submodule"))
        end.uniq
      end

      #: (String) -> void
      def copy(target)
        folders.each { |workload| Staging::Snapshot.new(Staging::AppFiles.new(workload), File.join(target, workload.root)) }
        history = repositories.flat_map { |folder| (Dir.children(folder) - PRIVATE).map { |name| File.join(folder, name) } }
        (history + files).each do |path|
          copy = File.join(target, path)
          FileUtils.mkdir_p(File.dirname(copy))
          FileUtils.rm_f(copy)
          FileUtils.cp_r(path, copy, preserve: true)
        end
      end
    end
  end
end
