# frozen_string_literal: true

module Railgauge
  module System
    # A folder in the cache that gives programs other names, to be put on PATH.
    module Links
      # Takes targets by name.
      #: (Hash[String, String]) -> String
      def self.folder_of(links)
        Cache.locked(Cache.path("links", Cache.key(links))) do |folder|
          links.each do |name, target|
            link = File.join(folder, name)
            File.symlink(target, link) unless File.symlink?(link)
          end
          folder
        end
      end
    end
  end
end
