# frozen_string_literal: true

module Railgauge
  module Staging
    # Where each variant's files come from. A project is copied, so that variants share nothing. A lone script or command
    # may lie in a folder of any size, such as the home folder, so it runs where it is.
    class VariantFiles
      MOST_LOOSE_FILES = 200 #: Integer

      # @rbs @workload: Workload
      # @rbs @checkouts: Hash[String, Checkout]
      # @rbs @files: AppFiles?

      # The files that the workload and the variants name one by one.
      attr_reader :named #: Array[String]

      #: (Array[String]) -> Hash[String, String]
      def self.digests(files) = files.select { |file| File.file?(file) && File.readable?(file) }.to_h { |file| [file, System::Cache.key(File.binread(file))] }

      #: (Workload, Array[Variant]) -> void
      def initialize(workload, variants)
        @workload = workload
        @named = [workload.scenario, workload.script, *variants.flat_map { |variant| [*variant.requires, variant.gemfile] }].compact
        @checkouts = variants.select(&:ref).to_h { |variant| [variant.name, Checkout.new(workload, variant)] }
        copied = workload.bundled || @checkouts.any? || variants.any?(&:gemfile) || (workload.setup + workload.reset).any?
        @files = (AppFiles.new(workload) if copied)
      end

      #: () -> Hash[String, String]
      def fingerprints = (@files&.fingerprints || loose_fingerprints).merge(commits, VariantFiles.digests(named))

      # The same wherever the files lie. Data and settings are left out, since each host may make its own.
      #: () -> Hash[String, String]
      def identity = commits.merge("the code of #{@workload.name}" => System::Cache.key(@files&.code_key, *loose_code, *VariantFiles.digests(named).values))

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
          Slot.new(@workload, launch, AppCopy.new(snapshot, own), own, revision: checkout&.commit)
        end
      end

      private

      #: () -> Hash[String, String]
      def commits = @checkouts.to_h { |name, checkout| ["the commit of #{@workload.name} in variant #{name}", checkout.commit] }

      #: () -> Array[String]
      def loose_code = @files ? [] : loose_fingerprints.values

      # The Ruby files that it most likely loads.
      #: () -> Hash[String, String]
      def loose_fingerprints
        paths = @workload.command.to_a + Dir.glob("{,lib/**/}*.rb", base: @workload.root).first(MOST_LOOSE_FILES)
        VariantFiles.digests(paths.map { |path| File.absolute_path(path, @workload.root) }.select { |file| file.end_with?(".rb") })
      end
    end
  end
end
