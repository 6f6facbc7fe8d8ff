# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Staging
    module Native
      # Gives a variant its own copy of a gem that lies outside the workload's folder. Until then it only
      # has links to it, through which a build would write to the user's files or another variant's.
      class GemCopy
        # @rbs @slot: Slot
        # @rbs @gemspec: String

        # The gemspec is named as the variant reaches it, below the slot's folder.
        #: (Slot, String) -> void
        def initialize(slot, gemspec)
          @slot = slot
          @gemspec = gemspec
        end

        #: () -> void
        def make
          origin = File.dirname(File.realpath(@gemspec))
          return if own?(origin)

          folder = File.dirname(@gemspec)
          unfold(folder)
          files = AppFiles.new(@slot.workload, root: origin)
          snapshot = Snapshot.new(files, File.join(@slot.folder, "gem"))
          left_out = @slot.revision ? [] : Products.new(files).paths #: Array[String]
          FileUtils.rm_f(left_out.map { |path| File.join(snapshot.folder, path) })
          move_over_links(snapshot.folder, folder)
          FileUtils.rm_rf(snapshot.folder)
        end

        private

        #: (String) -> bool
        def own?(path) = Relocation.within?(File.realpath(path), File.realpath(@slot.folder))

        # Turns each link on the way to a folder into a folder of links.
        #: (String) -> void
        def unfold(folder)
          return if own?(folder)

          unfold(File.dirname(folder))
          original = File.realpath(folder)
          File.unlink(folder)
          Dir.mkdir(folder)
          names = Dir.children(original, encoding: "UTF-8") - [".git"]
          names.each { |name| File.symlink(File.join(original, name), File.join(folder, name)) }
        end

        # The workload's own copy may lie within the gem, and stays as it is.
        #: (String, String) -> void
        def move_over_links(source, folder)
          return if folder == @slot.root

          links = Dir.children(folder, encoding: "UTF-8").map { |name| File.join(folder, name) }
          FileUtils.rm_f(links.select { |path| File.symlink?(path) })
          Dir.children(source, encoding: "UTF-8").each do |name|
            from = File.join(source, name)
            to = File.join(folder, name)
            File.directory?(to) ? move_over_links(from, to) : File.rename(from, to)
          end
        end
      end
    end
  end
end
