# frozen_string_literal: true

require "digest/sha2"
require "fileutils"

module Railgauge
  module System
    # The folder for what is slow to make and safe to delete, with entries named by what went into them.
    module Cache
      PARTS = {
        "budgets" => "Locks on budget files",
        "builds" => "Rubies built from source",
        "bundles" => "Resolved lock files",
        "data" => "The data of built-in workloads",
        "gems" => "The gems of measured programs",
        "links" => "Other names for programs",
        "listings" => "What installed Rubies said of themselves",
        "logs" => "Logs of builds and installs",
        "mallocs" => "Links to malloc libraries",
        "profilers" => "Compiled profilers",
        "remote" => "Work that a controller sent over SSH; cleared only by name",
        "rubies" => "Rubies from `rubies install`",
        "sources" => "Clones of Ruby's source"
      }.freeze #: Hash[String, String]

      #: (*String) -> String
      def self.path(*parts)
        base = ENV["XDG_CACHE_HOME"].to_s
        base = File.join(Dir.home, ".cache") unless base.start_with?("/")
        File.join(base, "railgauge", *parts)
      end

      # A short name for these inputs, as they print.
      #: (*_ToS) -> String
      def self.key(*inputs)
        digest = Digest::SHA256.hexdigest(inputs.join("\0"))
        digest[0, 16].to_s
      end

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
