# frozen_string_literal: true

require "fileutils"
require "json"

module Railgauge
  module Staging
    module Rows
      # The cache of grown SQLite databases. The probe names an entry and reads its data, and only this writes.
      class GrownFiles
        MOST_BYTES = 2 * 1024**3 #: Integer
        DATA = "data" #: String
        REPORT = "report.json" #: String

        attr_reader :folder #: String

        # @rbs @most_bytes: Integer

        # Only its owner may enter it, since the rows may be a copy of production's.
        #: [T] (?most_bytes: Integer) { (GrownFiles) -> T } -> T
        def self.open(most_bytes: MOST_BYTES)
          System::Cache.locked(System::Cache.path("rows", "sqlite")) do |folder|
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

        # The report of the growth that made an entry.
        #: (String) -> ProbeClient::GrowthReport
        def recall(key)
          FileUtils.touch(path(key, REPORT))
          ProbeClient::GrowthReport.from_stored(stored(key))
        end

        # Stores the report's database, if it has one that fits. Gives the report.
        #: (ProbeClient::GrowthReport) -> ProbeClient::GrowthReport
        def keep(report)
          key = report.key
          file = report.file
          store(key, file, report.with(key: nil, file: nil)) if key && file && File.size(file) <= @most_bytes
          report
        end

        private

        #: () -> Array[String]
        def keys = Dir.children(folder)

        #: (String, String) -> String
        def path(key, name) = File.join(folder, key, name)

        #: (String) -> json_object
        def stored(key) = JSON.parse(File.read(path(key, REPORT), encoding: "UTF-8"))

        #: (String) -> void
        def remove(key) = FileUtils.rm_rf(File.join(folder, key))

        # The size and time of an entry's data, by which a change to it shows.
        #: (String) -> String
        def stamp(key) = File.stat(path(key, DATA)).then { |stat| "#{stat.size} #{stat.mtime.to_i}" }

        #: (String) -> bool
        def whole?(key)
          stored(key)["stamp"] == stamp(key)
        rescue SystemCallError, JSON::ParserError
          false
        end

        # The run has its rows, whether or not the cache has room for them.
        #: (String, String, ProbeClient::GrowthReport) -> void
        def store(key, file, report)
          remove(key)
          make_room(File.size(file))
          System::AtomicFile.open(path(key, DATA)) { |copy| IO.copy_stream(file, copy) }
          System::AtomicFile.write(path(key, REPORT), JSON.generate(report.to_stored.merge("stamp" => stamp(key))))
        rescue Errno::ENOSPC, Errno::EDQUOT
          remove(key)
        end

        # Those that were used longest ago go first.
        #: (Integer) -> void
        def make_room(bytes)
          latest_first = keys.sort_by { |key| File.mtime(path(key, REPORT)) }.reverse
          latest_first.reduce(bytes) do |sum, key|
            total = sum + File.size(path(key, DATA))
            remove(key) if total > @most_bytes
            total
          end
        end
      end
    end
  end
end
