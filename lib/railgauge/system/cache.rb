# frozen_string_literal: true

require "digest"
require "fileutils"

module Railgauge
  module System
    # The folder for what is slow to make and safe to delete, with entries named by what went into them.
    module Cache
      #: (*String) -> String
      def self.path(*parts)
        base = ENV["XDG_CACHE_HOME"].to_s
        base = File.join(Dir.home, ".cache") unless base.start_with?("/")
        File.join(base, "railgauge", *parts)
      end

      #: (*untyped) -> String
      def self.key(*inputs) = Digest::SHA256.hexdigest(inputs.join("\0"))[0, 16].to_s

      # Yields a folder, made if need be, while no other process may write to it.
      #: [T] (String) { (String) -> T } -> T
      def self.locked(folder)
        FileUtils.mkdir_p(folder)
        File.open("#{folder}.lock", File::RDWR | File::CREAT) do |lock|
          lock.flock(File::LOCK_EX)
          yield folder
        end
      end
    end
  end
end
