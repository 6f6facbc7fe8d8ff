# frozen_string_literal: true

require "fileutils"
require "securerandom"

module Railgauge
  module System
    module Caching
      # The entries of one part of the cache, by key. An entry is whole or absent, and only its owner can read it. All
      # shelves share one limit, past which the entries that were used longest ago go. A run can do without any entry,
      # so a cache that cannot be read or written only misses.
      class Shelf
        PARTS = %w[pilots rows setup].freeze #: Array[String]
        # A digest, which gives no input away.
        KEY = /\A\h{16,}\z/ #: Regexp
        # Each write looks at them all.
        MOST_ENTRIES = 2000 #: Integer

        attr_reader :folder #: String

        #: (String) -> void
        def initialize(part)
          raise ArgumentError, "#{part} is no shelf" unless PARTS.include?(part)

          @folder = Cache.path(part)
        rescue MeasureError
          # A user with no home folder has no cache.
          @folder = File.join(File::NULL, part)
        end

        #: (String) -> String?
        def read(key) = self.open(key) { |file| file.read.force_encoding(Encoding::UTF_8) }

        #: (String, String) -> void
        def write(key, text) = store(key) { |file| file.write(text) }

        # Yields the entry's data, and gives what the block does. Nil if there is none, or it is damaged.
        #: [T] (String) { (File) -> T } -> T?
        def open(key)
          file = intact_data(entry_at(key)) if Settings.reads?
          return unless file

          begin
            yield file
          ensure
            file.close
          end
        end

        # The block writes the data, which then takes the place of any that the key had.
        #: (String) { (File) -> void } -> void
        def store(key)
          return if Settings.limit_bytes.zero?

          draft = Entry.new(File.join(folder, "draft-#{SecureRandom.hex(8)}"))
          file = exclusively { draft.create }
          begin
            yield file
            draft.seal(file)
            exclusively { publish(draft, entry_at(key)) } if draft.bytes <= Settings.limit_bytes
          ensure
            FileUtils.rm_rf(draft.folder)
            file.close
          end
        rescue SystemCallError
          nil
        end

        # For a program that reads the entries by itself. Those in the folder are whole, and stay until the block ends.
        #: [T] () { () -> T } -> T
        def lend
          held = hold_all
          begin
            yield
          ensure
            held.each(&:close)
          end
        end

        # Notes that such a program has used one.
        #: (String) -> void
        def touch(key)
          entry_at(key).touch
        rescue SystemCallError
          nil
        end

        private

        #: (String) -> Entry
        def entry_at(key)
          raise ArgumentError, "a key of the cache must be a digest" unless key.match?(KEY)

          Entry.new(File.join(folder, key))
        end

        #: (Entry) -> File?
        def intact_data(entry)
          file = entry.hold
          return file.close unless entry.intact?(file)

          entry.touch
          file
        rescue SystemCallError
          file&.close
        end

        #: () -> Array[File]
        def hold_all
          exclusively { whole_entries(folder).map(&:hold) }
        rescue SystemCallError
          []
        end

        # Entries come and go only under this lock. It is hidden, so that it passes for no part.
        #: [T] () { () -> T } -> T
        def exclusively
          FileUtils.mkdir_p(folder)
          File.chmod(0o700, folder)
          File.open(Cache.path(".entries.lock"), File::RDWR | File::CREAT, 0o600) do |lock|
            lock.flock(File::LOCK_EX)
            yield
          end
        end

        #: (Entry, Entry) -> void
        def publish(draft, entry)
          return unless entry.remove_unless_held

          File.rename(draft.folder, entry.folder)
          entry.touch
          keep_within_limit
        end

        #: () -> void
        def keep_within_limit
          oldest_first = PARTS.flat_map { |part| whole_entries(Cache.path(part)) }.sort_by(&:used_at)
          excess_bytes = oldest_first.sum(&:bytes) - Settings.limit_bytes
          excess_count = oldest_first.size - MOST_ENTRIES
          oldest_first.each do |entry|
            break unless excess_bytes.positive? || excess_count.positive?

            bytes = entry.bytes
            next unless entry.remove_unless_held

            excess_bytes -= bytes
            excess_count -= 1
          end
        end

        # It removes the others, which are damaged or the drafts of a killed run.
        #: (String) -> Array[Entry]
        def whole_entries(shelf)
          entries = Dir.glob("*", base: shelf).map { |name| Entry.new(File.join(shelf, name)) }
          whole, others = entries.partition { |entry| File.basename(entry.folder).match?(KEY) && entry.whole? }
          others.each(&:remove_unless_held)
          whole
        end
      end
    end
  end
end
