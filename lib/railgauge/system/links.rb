# frozen_string_literal: true

require "fileutils"

module Railgauge
  module System
    # A folder in the cache that gives programs other names, to be put on PATH.
    module Links
      # Takes targets by name.
      #: (Hash[String, String]) -> String
      def self.folder_of(links)
        Cache.locked(Cache.path("links", Cache.key(links))) do |folder|
          links.each { |name, target| File.join(folder, name).then { |link| File.symlink(target, link) unless File.symlink?(link) } }
          folder
        end
      end
    end
  end
end
