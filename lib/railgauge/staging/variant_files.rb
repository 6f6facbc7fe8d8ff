# frozen_string_literal: true

module Railgauge
  module Staging
    # Where each variant's files come from. Each gets a copy, so that variants share nothing. A project is copied whole,
    # and the folder of a lone script or command as far as that is cheap.
    class VariantFiles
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
        of_variants = variants.flat_map { |variant| [*variant.requires, variant.gemfile] }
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

        checkouts = launches.map { |launch| @checkouts[launch.variant.name] }
        snapshots = snapshots_of(checkouts, folder)
        launches.each_with_index.map do |launch, index|
          revision = checkouts[index]&.commit
          snapshot = snapshots.fetch(revision)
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

      # By commit, where nil is the working tree. Git writes several at once.
      #: (Array[Checkout?], String) -> Hash[String?, Snapshot | LooseSnapshot]
      def snapshots_of(checkouts, folder)
        snapshots = {} #: Hash[String?, Snapshot | LooseSnapshot]
        firsts = checkouts.each_index.uniq { |index| checkouts[index]&.commit }
        System::SideBySide.each(firsts) do |index|
          snapshots[checkouts[index]&.commit] = complete_snapshot(checkouts[index], folder:, index:)
        end
        snapshots
      end

      #: (Checkout?, folder: String, index: Integer) -> (Snapshot | LooseSnapshot)
      def complete_snapshot(checkout, folder:, index:)
        project = @project
        snapshot = take_snapshot(project, checkout, folder:, index:) if project
        snapshot ||= LooseSnapshot.new(@workload, File.join(folder, "snapshot"))
        PrivateHome.new(@workload).write(snapshot.folder)
        AllowedLinks.new(@workload).write(snapshot.folder)
        snapshot
      end

      #: (Array[Variant]) -> bool
      def project?(variants)
        return true if @workload.bundled || @checkouts.any? || variants.any?(&:gemfile) || @workload.grows?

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
