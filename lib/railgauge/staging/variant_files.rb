# frozen_string_literal: true

module Railgauge
  module Staging
    # Where each variant's files come from. Each gets a copy, so that variants share nothing. A project is copied whole,
    # and the folder of a lone script or command as far as that is cheap.
    class VariantFiles
      # @rbs! type source = [String?, String?]

      MOST_LOOSE_FILES = 200 #: Integer

      # The files that the workload and the variants name one by one.
      attr_reader :named #: Array[String]

      # @rbs @workload: Workload
      # @rbs @checkouts: Hash[String, Checkout] -- by variant
      # @rbs @project: AppFiles? -- nil for a lone script or command

      # By path, for those that can be read.
      #: (Array[String]) -> Hash[String, String]
      def self.digests(files)
        readable = files.select { |file| File.file?(file) && File.readable?(file) }
        readable.to_h { |file| [file, System::Cache.key(File.binread(file))] }
      end

      #: (Workload, Array[Variant]) -> void
      def initialize(workload, variants)
        @workload = workload
        of_variants = variants.flat_map { |variant| [*variant.requires, variant.gemfile, variant.patch] }
        @named = [workload.scenario, workload.script, workload.recording, *of_variants].compact
        @checkouts = variants.select(&:ref).to_h { |variant| [variant.name, Checkout.new(workload, variant)] }
        @project = AppFiles.new(workload) if project?(variants)
      end

      # What must be the same for a run to resume.
      #: () -> Hash[String, String]
      def fingerprints
        of_code = @project&.digests&.fingerprints || loose_digests
        of_code.merge(commits, VariantFiles.digests(named))
      end

      # The same wherever the files lie. Data and settings are left out, since each host may make its own.
      #: () -> Hash[String, String]
      def identity
        project = @project
        code = project ? [project.digests.of_source_code] : [nil, *loose_digests.values]
        digest = System::Cache.key(*code, *VariantFiles.digests(named).values)
        commits.merge("the code of #{@workload.name}" => digest)
      end

      # For what is cached from all of a project's files.
      #: () -> String
      def key = @project&.digests&.of_all.to_s

      # Folders have names of equal length, so that no variant has longer paths to hash and store.
      #: (Array[Rubies::Launch], String) -> Array[Slot]
      def make_slots(launches, folder)
        return slots_in_place(launches, folder) if in_place?

        snapshots = snapshots_of(launches.map(&:variant), folder)
        launches.each_with_index.map do |launch, index|
          revision = @checkouts[launch.variant.name]&.commit
          snapshot = snapshots.fetch(source_of(launch.variant))
          own_folder = slot_folder(folder, index)
          Slot.new(@workload, launch, files: AppCopy.new(snapshot, own_folder), folder: own_folder, revision:)
        end
      end

      private

      #: () -> bool
      def in_place? = @project.nil? && (!@workload.builtin.nil? || AllowedLinks.new(@workload).whole_folder?)

      #: (String, Integer) -> String
      def slot_folder(folder, index) = File.join(folder, format("%02d", index))

      #: (Array[Rubies::Launch], String) -> Array[Slot]
      def slots_in_place(launches, folder)
        launches.each_with_index.map do |launch, index|
          Slot.new(@workload, launch, files: InPlace.new(@workload.root), folder: slot_folder(folder, index))
        end
      end

      # Its commit, where nil is the working tree, and its patch.
      #: (Variant) -> source
      def source_of(variant) = [@checkouts[variant.name]&.commit, variant.patch]

      # Git writes several at once.
      #: (Array[Variant], String) -> Hash[source, Snapshot | LooseSnapshot]
      def snapshots_of(variants, folder)
        snapshots = {} #: Hash[source, Snapshot | LooseSnapshot]
        firsts = variants.each_index.uniq { |index| source_of(variants.fetch(index)) }
        System::SideBySide.each(firsts) do |index|
          variant = variants.fetch(index)
          snapshots[source_of(variant)] = complete_snapshot(variant, folder:, index:)
        end
        snapshots
      end

      #: (Variant, folder: String, index: Integer) -> (Snapshot | LooseSnapshot)
      def complete_snapshot(variant, folder:, index:)
        project = @project
        snapshot = take_snapshot(project, @checkouts[variant.name], folder:, index:) if project
        snapshot ||= LooseSnapshot.new(@workload, File.join(folder, "snapshot"))
        Revisions::Patch.of(variant)&.apply_in(snapshot.folder)
        PrivateHome.new(@workload).write(snapshot.folder)
        AllowedLinks.new(@workload).write(snapshot.folder)
        snapshot
      end

      #: (Array[Variant]) -> bool
      def project?(variants)
        return true if @workload.bundled || @checkouts.any? || @workload.grows?
        return true if variants.any? { |variant| variant.gemfile || variant.patch }

        @workload.setup.any? || @workload.reset.any? || Native::Builds.needed?(@workload, variants)
      end

      #: (AppFiles, Checkout?, folder: String, index: Integer) -> Snapshot
      def take_snapshot(project, checkout, folder:, index:)
        files = checkout ? checkout.write_files(project, File.join(folder, "checkout-#{index}")) : project
        Snapshot.new(files, File.join(folder, "snapshot-#{index}"))
      end

      #: () -> Hash[String, String]
      def commits
        @checkouts.to_h { |name, checkout| ["the commit of #{@workload.name} in variant #{name}", checkout.commit] }
      end

      # Of the Ruby files that a lone script or command most likely loads.
      #: () -> Hash[String, String]
      def loose_digests
        nearby = Dir.glob("{,lib/**/}*.rb", base: @workload.root).first(MOST_LOOSE_FILES)
        files = (@workload.command.to_a + nearby).map { |path| File.absolute_path(path, @workload.root) }
        VariantFiles.digests(files.select { |file| file.end_with?(".rb") })
      end
    end
  end
end
