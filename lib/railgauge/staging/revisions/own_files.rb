# frozen_string_literal: true

module Railgauge
  module Staging
    module Revisions
      # Where the files of a slot's repository really are. What lies above its root is reached through links.
      module OwnFiles
        # The real path of each file or folder, with its path from the root.
        #: (Slot) -> Array[[String, String]]
        def self.of(slot)
          levels = 1..System::Git.depth(slot.workload.root).clamp(0, AppCopy::ANCESTORS)
          above = levels.flat_map { |level| Dir.glob("#{"../" * level}*", base: slot.root) }
          present = [".", *above].select { |path| File.exist?(File.join(slot.root, path)) }
          places = present.map { |path| [File.realpath(path, slot.root), path] } #: Array[[String, String]]
          places.uniq(&:first)
        end
      end
    end
  end
end
