# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Staging
    # What `allow` names inside a workload's own folder is the user's file in every copy, so that a relative path leads
    # to it.
    class AllowedLinks
      # @rbs @root: String
      # @rbs @allowed: Array[String]

      #: (Workload) -> void
      def initialize(workload)
        @root = workload.root
        @allowed = workload.allow
      end

      # Whether the user lets programs write all of that folder.
      #: () -> bool
      def whole_folder? = @allowed.any? { |entry| entry == Workload::ALLOW_ALL || Relocation.within?(@root, entry) }

      #: (String) -> void
      def write(snapshot_folder)
        inner = @allowed.select { |entry| entry != @root && Relocation.within?(entry, @root) }
        inner.each { |original| link(original, File.join(snapshot_folder, original.delete_prefix(@root))) }
      end

      private

      # Below a link, the place is the user's own already, and must not be touched.
      #: (String, String) -> void
      def link(original, place)
        folder = File.dirname(place)
        return if through_link?(folder)

        FileUtils.mkdir_p(folder)
        FileUtils.rm_rf(place)
        File.symlink(original, place)
      end

      # A snapshot's own path has no link.
      #: (String) -> bool
      def through_link?(path) = path != "/" && (File.symlink?(path) || through_link?(File.dirname(path)))
    end
  end
end
