# frozen_string_literal: true

require_relative "../outside_files"

module RailgaugeProbe
  module Guards
    # Gives each trial its own folder for Rails' file cache, or one variant would be served another's work.
    module FileCache
      Guards.wrap("ActiveSupport::Cache::FileStore", :initialize) do |original, (folder, *rest), _block|
        original.call(OutsideFiles.stand_in(folder.to_s) || folder, *rest)
      end
    end
  end
end
