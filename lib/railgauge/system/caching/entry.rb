# frozen_string_literal: true

require "fileutils"
require "zlib"

module Railgauge
  module System
    module Caching
      # One folder of a shelf: the data, and a stamp that shows damage to it and says when it was last used. Whoever
      # reads or writes the data has a lock on it.
      class Entry
        DATA = "data" #: String
        STAMP = "stamp" #: String
        CHUNK_BYTES = 1024 * 1024 #: Integer

        attr_reader :folder #: String

        #: (File) -> Integer
        def self.checksum(file)
          file.rewind
          chunk = "".b
          sum = 0
          sum = Zlib.crc32(chunk, sum) while file.read(CHUNK_BYTES, chunk)
          file.rewind
          sum
        end

        #: (String) -> void
        def initialize(folder)
          @folder = folder
        end

        # Its data, which nothing removes until it is closed.
        #: () -> File
        def hold = File.new(path(DATA), "rb").tap { |file| file.flock(File::LOCK_SH) }

        # Makes its folder, and gives the file for its data.
        #: () -> File
        def create
          Dir.mkdir(folder, 0o700)
          File.new(path(DATA), "w+b", 0o600).tap { |file| file.flock(File::LOCK_SH) }
        end

        #: (File) -> void
        def seal(file)
          file.flush
          File.open(path(STAMP), "w", 0o600) { |stamp| stamp.write("#{outline(file.stat)} #{Entry.checksum(file)}") }
        end

        # It reads all of the data.
        #: (File) -> bool
        def intact?(file) = stamp == "#{outline(file.stat)} #{Entry.checksum(file)}"

        # A quicker check, which sees a file that was cut short or written to.
        #: () -> bool
        def whole?
          stamp.start_with?("#{outline(File.stat(path(DATA)))} ")
        rescue SystemCallError
          false
        end

        #: () -> Integer
        def bytes = File.size?(path(DATA)).to_i

        #: () -> Time
        def used_at = File.mtime(path(STAMP))

        #: () -> void
        def touch = Time.now.then { |now| File.utime(now, now, path(STAMP)) }

        # False if it is in use, and so stays.
        #: () -> bool
        def remove_unless_held
          return remove unless File.file?(path(DATA))

          File.open(path(DATA), "r+b") { |file| file.flock(File::LOCK_EX | File::LOCK_NB) ? remove : false }
        end

        private

        #: () -> bool
        def remove
          FileUtils.rm_rf(folder)
          true
        end

        #: (String) -> String
        def path(name) = File.join(folder, name)

        #: () -> String
        def stamp = File.binread(path(STAMP))

        # In whole seconds, which an archive of the cache keeps.
        #: (File::Stat) -> String
        def outline(stat) = "#{stat.size} #{stat.mtime.to_i}"
      end
    end
  end
end
