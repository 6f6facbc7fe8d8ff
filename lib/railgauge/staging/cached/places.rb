# frozen_string_literal: true

module Railgauge
  module Staging
    module Cached
      # Names a slot's files in a way that holds for the next run, whose scratch folder is another. All is in bytes.
      class Places
        # Railgauge's own, within the slot's folder.
        OWN = %r{\A/(probe|tmp|server\.log|reads)(/|\z)}n #: Regexp

        attr_reader :root #: String
        attr_reader :folder #: String
        attr_reader :scratch #: String

        # @rbs @ways: Array[[String, String]]
        # @rbs @shelf: String

        #: (Slot) -> void
        def initialize(slot)
          @root = slot.root.b
          @folder = slot.folder.b
          @scratch = System::Scratch.around(slot.folder).b
          @shelf = System::Caching::Shelf.new("rows").folder.b
          # What lies above a revision's copy is linked to its checkout.
          origin = slot.app_copy.origin.b
          @ways = ways_up(root, root.delete_prefix(folder).count("/"))
          @ways += ways_up(origin, AppCopy::ANCESTORS) if in_scratch?(origin)
        end

        # From the app's root if it lies in the slot. Nil for any other file in the scratch folder.
        #: (String) -> String?
        def portable(path)
          return path unless in_scratch?(path)

          place, way = @ways.find { |ancestor, _way| within?(path, ancestor) }
          "#{way}#{path.delete_prefix(place)}".b if place
        end

        #: (String) -> String
        def locate(portable) = portable.start_with?("/") ? portable : File.join(root, portable)

        # Whether it is there only for Railgauge's sake. The cache of rows stands in for nothing but a growth.
        #: (String) -> bool
        def own?(path)
          return true if within?(folder, path) || within?(path, @shelf) || within?(path, "#{scratch}/ledger")

          within?(path, folder) && path.delete_prefix(folder).match?(OWN)
        end

        #: (String) -> bool
        def in_scratch?(path) = within?(path, scratch)

        # Nil unless it lies in the app's copy, whose root is "".
        #: (String) -> String?
        def from_root(path)
          System::Utf8.labelled(path.delete_prefix(root).delete_prefix("/")) if within?(path, root)
        end

        # For a text that may mention them.
        #: (String) -> String
        def masked(text) = text.b.gsub(root, "{root}").gsub(folder, "{slot}")

        private

        #: (String, String) -> bool
        def within?(path, place) = path.start_with?(place) && (path == place || place == "/" || path[place.size] == "/")

        #: (String, Integer) -> Array[[String, String]]
        def ways_up(start, levels) = (0..levels).map { |level| [File.dirname(start, level), ".#{"/.." * level}"] }
      end
    end
  end
end
