# frozen_string_literal: true

require "fileutils"
require "pathname"

module Railgauge
  module Staging
    module Native
      # The working tree's compiled files, as they concern the copies of one workload. Git is asked only when needed.
      class Leftovers
        # @rbs @workload: Workload
        # @rbs @root: String
        # @rbs @products: Hash[String, Products] -- by folder of the working tree

        #: (Workload) -> void
        def initialize(workload)
          @workload = workload
          @root = File.realpath(workload.root)
          @products = {}
        end

        #: () -> bool
        def any? = products_in(@root).paths.any?

        # A revision never got them, and any file of its own at such a path stays.
        #: (Slot) -> Array[String]
        def copied_to(slot) = slot.revision ? [] : products_in(@root).paths

        #: (Slot) -> void
        def remove_from(slot)
          copies = copied_to(slot).map { |path| File.join(slot.root, path) }
          FileUtils.rm_f(copies.select { |file| Revisions::OwnPlace.holds?(file, within: slot.root) })
        end

        # Where the working tree has the libraries of a folder in a slot, from that folder. The program may look there.
        #: (String, Slot) -> Array[String]
        def libraries_of(folder, slot)
          way = Pathname.new(folder).relative_path_from(slot.root).to_s
          working = File.absolute_path(way, @root)
          File.directory?(working) ? products_in(working).binaries.select { |path| Products.library?(path) } : []
        end

        # The binaries that a slot has gone without.
        #: (Slot) -> Array[String]
        def missing_in(slot) = products_in(@root).binaries.reject { |path| File.exist?(File.join(slot.root, path)) }

        private

        #: (String) -> Products
        def products_in(folder) = @products[folder] ||= Products.new(AppFiles.new(@workload, root: folder))
      end
    end
  end
end
