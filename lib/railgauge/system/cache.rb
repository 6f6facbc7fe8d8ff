# frozen_string_literal: true

require "digest/sha2"
require "fileutils"

module Railgauge
  module System
    # The folder for what is slow to make and safe to delete, with entries named by what went into them.
    module Cache
      ELSEWHERE = "set XDG_CACHE_HOME to the absolute path of a folder that you can write to" #: String
      PARTS = {
        "budgets" => "Locks on budget files",
        "builds" => "Rubies built from source",
        "bundles" => "Resolved lock files",
        "clients" => "Railgauge's compiled HTTP client",
        "data" => "The data of built-in workloads",
        "gems" => "The gems of measured programs",
        "links" => "Other names for programs",
        "listings" => "What installed Rubies said of themselves",
        "logs" => "Logs of builds and installs",
        "mallocs" => "Links to malloc libraries",
        "pilots" => "The sizes that pilots chose",
        "profilers" => "Compiled profilers and timers",
        "remote" => "Work that a controller sent over SSH; cleared only by name",
        "rows" => "The rows that `rows` has grown",
        "rubies" => "Rubies from `rubies install`",
        "setup" => "What set-up has made: data, assets, builds and compiled code",
        "sources" => "Clones of Ruby's source"
      }.freeze #: Hash[String, String]

      #: (*String) -> String
      def self.path(*parts)
        base = ENV["XDG_CACHE_HOME"].to_s
        base = File.join(home, ".cache") unless base.start_with?("/")
        File.join(Utf8.labelled(base), "railgauge", *parts)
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
        lock = open_lock(folder)
        begin
          lock.flock(File::LOCK_EX)
          yield folder
        ensure
          lock.close
        end
      end

      #: (String) -> File
      def self.open_lock(folder)
        FileUtils.mkdir_p(folder)
        File.open("#{folder}.lock", File::RDWR | File::CREAT)
      rescue Errno::EACCES, Errno::EPERM, Errno::EROFS, Errno::EEXIST, Errno::ENOTDIR, Errno::ENOENT => error
        reason = error.is_a?(Errno::EEXIST) ? "a file is in the way" : Reason.of(error)
        raise MeasureError.new("cannot write to Railgauge's cache in #{path}: #{reason}", hint: ELSEWHERE)
      end

      #: () -> String
      def self.home
        folder = Dir.home
        folder.start_with?("/") ? folder : raise(ArgumentError)
      rescue ArgumentError
        raise MeasureError.new("there is no home folder for Railgauge's cache", hint: ELSEWHERE)
      end
      private_class_method :open_lock, :home
    end
  end
end
