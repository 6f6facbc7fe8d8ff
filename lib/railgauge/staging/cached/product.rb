# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Staging
    module Cached
      # One file, folder or link that a step has made. Its bytes, or the link's target, follow in the cache's entry.
      class Product < Value
        CHUNK_BYTES = 4 * 1024 * 1024 #: Integer

        # As File.ftype has it.
        attr_reader :type #: String
        attr_reader :mode #: Integer
        attr_reader :bytes #: Integer
        # Nil for one that the run has given it. Such a file must again be newer than its sources.
        attr_reader :mtime #: Time?
        # Whether it mentions the run's scratch folder.
        attr_reader :placed #: bool

        #: (String, Places) -> Product
        def self.at(file, places)
          stat = File.lstat(file)
          mtime = stat.mtime if stat.mtime < System::Scratch.opened_at(places.folder)
          placed = mentions?(file, stat, File.basename(places.scratch))
          new(type: stat.ftype, mode: stat.mode, bytes: stat.directory? ? 0 : stat.size, mtime:, placed:)
        end

        #: (String, File::Stat, String) -> bool
        def self.mentions?(file, stat, text)
          return File.readlink(file).b.include?(text) if stat.symlink?
          return false unless stat.file?

          0.step(stat.size - 1, CHUNK_BYTES).any? do |offset|
            File.binread(file, CHUNK_BYTES + text.bytesize, offset).to_s.include?(text)
          end
        end
        private_class_method :mentions?

        #: () -> bool
        def storable? = %w[file directory link].include?(type)

        #: (String, File) -> void
        def pack(file, entry)
          IO.copy_stream(file, entry) if type == "file"
          entry.write(File.readlink(file)) if type == "link"
        end

        # The block rewrites the bytes of one that is placed.
        #: (File, String, now: Time) { (String) -> String } -> void
        def unpack(entry, file, now:)
          FileUtils.mkdir_p((type == "directory") ? file : File.dirname(file))
          return if type == "directory"
          return File.symlink(yield(entry.read(bytes).to_s), file) if type == "link"

          placed ? File.binwrite(file, yield(entry.read(bytes).to_s)) : IO.copy_stream(entry, file, bytes)
          File.chmod(mode, file)
          File.utime(now, mtime || now, file)
        end
      end
    end
  end
end
