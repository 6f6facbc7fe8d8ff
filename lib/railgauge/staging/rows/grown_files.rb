# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Staging
    module Rows
      # The cache of grown rows. The probe names an entry and reads its data, and only this writes.
      class GrownFiles
        MOST_BYTES = 2 * 1024 * 1024 * 1024 #: Integer
        DATA = "data" #: String
        STAMP = "stamp" #: String

        attr_reader :folder #: String
        attr_reader :most_bytes #: Integer

        # Only its owner may enter it, since the rows may be a copy of production's.
        #: [T] (?most_bytes: Integer) { (GrownFiles) -> T } -> T
        def self.open(most_bytes: MOST_BYTES)
          System::Cache.locked(System::Cache.path("rows", "grown")) do |folder|
            File.chmod(0o700, folder)
            yield new(folder, most_bytes:)
          end
        end

        #: (String, most_bytes: Integer) -> void
        def initialize(folder, most_bytes:)
          @folder = folder
          @most_bytes = most_bytes
          keys.reject { |key| whole?(key) }.each { |key| remove(key) }
        end

        # Stores the report's file, if it has one that fits, or notes that its entry was used.
        #: (ProbeClient::GrowthReport) -> void
        def keep(report)
          key = report.key
          file = report.file
          return unless key
          return FileUtils.touch(path(key, STAMP)) unless file

          store(key, file) if File.size(file) <= most_bytes
          File.delete(file)
        end

        private

        #: () -> Array[String]
        def keys = Dir.children(folder)

        #: (String, String) -> String
        def path(key, name) = File.join(folder, key, name)

        #: (String) -> void
        def remove(key) = FileUtils.rm_rf(File.join(folder, key))

        # The size and time of an entry's data, by which a change to it shows.
        #: (String) -> String
        def stamp(key) = File.stat(path(key, DATA)).then { |stat| "#{stat.size} #{stat.mtime.to_i}" }

        #: (String) -> bool
        def whole?(key)
          File.read(path(key, STAMP)) == stamp(key)
        rescue SystemCallError
          false
        end

        # The run has its rows, whether or not the cache has room for them.
        #: (String, String) -> void
        def store(key, file)
          remove(key)
          make_room(File.size(file))
          System::AtomicFile.open(path(key, DATA)) { |copy| IO.copy_stream(file, copy) }
          System::AtomicFile.write(path(key, STAMP), stamp(key))
        rescue Errno::ENOSPC, Errno::EDQUOT
          remove(key)
        end

        # Those that were used longest ago go first.
        #: (Integer) -> void
        def make_room(bytes)
          latest_first = keys.sort_by { |key| File.mtime(path(key, STAMP)) }.reverse
          latest_first.reduce(bytes) do |sum, key|
            total = sum + File.size(path(key, DATA))
            remove(key) if total > most_bytes
            total
          end
        end
      end
    end
  end
end
