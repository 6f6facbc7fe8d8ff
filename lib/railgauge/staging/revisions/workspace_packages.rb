# frozen_string_literal: true

module Railgauge
  module Staging
    module Revisions
      # In a JavaScript workspace an app's packages are installed above its folder, where no revision has them.
      module WorkspacePackages
        PATHS = [AppFiles::LINKED, ".yarn/install-state.gz"].freeze #: Array[String]

        # `tree` is the revision's counterpart of `top`, the top of the working tree.
        #: (String, top: String, tree: String) -> void
        def self.link_above(app, top:, tree:)
          names = app.delete_prefix(top).split("/").reject(&:empty?)
          folders = names.each_index.map { |depth| names.first(depth).join("/") }
          folders.product(PATHS).each do |folder, path|
            source = File.join(top, folder, path)
            target = File.join(tree, folder, path)
            next if !File.exist?(source) || File.exist?(target) || File.symlink?(target)

            File.symlink(source, target) if OwnPlace.make_for(target, within: tree)
          end
        end
      end
    end
  end
end
