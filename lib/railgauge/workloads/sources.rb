# frozen_string_literal: true

module Railgauge
  module Workloads
    # Where each variant's files come from. A project is copied, so that variants share nothing. A lone script or command
    # may lie in a folder of any size, such as the home folder, so it runs where it is.
    class Sources
      MOST_LOOSE_FILES = 200 #: Integer

      # @rbs @workload: Workload
      # @rbs @checkouts: Hash[String, Checkout]
      # @rbs @files: AppFiles?

      #: (Workload, Array[Variant]) -> void
      def initialize(workload, variants)
        @workload = workload
        @checkouts = variants.select(&:ref).to_h { |variant| [variant.name, Checkout.new(workload, variant)] }
        copied = workload.bundled || @checkouts.any? || variants.any?(&:gemfile) || (workload.setup + workload.reset).any?
        @files = (AppFiles.new(workload) if copied)
      end

      #: () -> Hash[String, String]
      def fingerprints
        commits = @checkouts.to_h { |name, checkout| ["the commit of #{@workload.name} in variant #{name}", checkout.commit] }
        (@files&.fingerprints || loose_fingerprints).merge(commits)
      end

      #: () -> String
      def key = @files&.key.to_s

      # Folders have names of equal length, so that no variant has longer paths to hash and store.
      #: (Array[Rubies::Launch], String) -> Array[Slot]
      def slots(launches, folder)
        snapshots = {} #: Hash[String?, Snapshot]
        files = @files
        launches.each_with_index.map do |launch, index|
          own = File.join(folder, format("%02d", index))
          next Slot.new(@workload, launch, InPlace.new(@workload.root), own) unless files

          checkout = @checkouts[launch.variant.name]
          snapshot = snapshots[checkout&.commit] ||= Snapshot.new(checkout&.files(files, File.join(folder, "checkout-#{index}")) || files, File.join(folder, "snapshot-#{index}"))
          Slot.new(@workload, launch, Stage.new(snapshot, own), own, revision: checkout&.commit)
        end
      end

      private

      # The Ruby files that it most likely loads.
      #: () -> Hash[String, String]
      def loose_fingerprints
        paths = @workload.command.to_a + Dir.glob("{,lib/**/}*.rb", base: @workload.root).first(MOST_LOOSE_FILES)
        files = paths.map { |path| File.absolute_path(path, @workload.root) }.select { |file| File.file?(file) && File.readable?(file) && file.end_with?(".rb") }
        files.to_h { |file| [file, System::Cache.key(File.binread(file))] }
      end
    end
  end
end
