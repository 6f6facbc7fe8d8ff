# frozen_string_literal: true

module RailgaugeProbe
  module Fence
    # Where a program may write. All paths are real ones, as bytes.
    module WriteRules
      # Writing to these changes nobody's files.
      HARMLESS = %w[/dev/null /dev/zero /dev/full /dev/random /dev/urandom /dev/tty /dev/ptmx /dev/pts /proc].freeze
      # Programs name these whatever TMPDIR says. A run may add entries to them, and change only those.
      SHARED_TEMP = Dir.glob("{/tmp,/var/tmp,/dev/shm}").map { |path| File.realpath(path).b }

      OPEN = (RailgaugeProbe.list("writable") + HARMLESS).map(&:b)
      # It has a mark for each entry that the run has added, under the entry's own path. The controller removes those.
      LEDGER = RailgaugeProbe.setting("ledger").to_s.b

      def self.permit?(path)
        open?(path) || own_temp?(path)
      end

      def self.open?(path)
        OPEN.any? { |folder| within?(path, folder) }
      end

      def self.shared_temp?(folder)
        SHARED_TEMP.include?(folder)
      end

      def self.within?(path, folder)
        path == folder || path.start_with?(File.join(folder, ""))
      end

      # Asking about an entry that does not exist yet claims it for the run.
      def self.own_temp?(path)
        folder = SHARED_TEMP.find { |temp| path != temp && within?(path, temp) }
        return false unless folder

        name = path.byteslice(folder.bytesize + 1, path.bytesize).split("/").first
        entry = File.join(folder, name)
        return false if exist?(entry) && !File.exist?(LEDGER + entry)

        claim(entry)
        note_shared_temp
        true
      end

      # The controller must then have this program watched in every trial.
      def self.note_shared_temp
        Record.announce("shared_temp") unless @noted
        @noted = true
      end

      def self.exist?(path)
        File.exist?(path) || File.symlink?(path)
      end

      def self.claim(entry)
        mark = LEDGER + entry
        return if File.exist?(mark)

        make_folder(File.dirname(mark))
        File.write(mark, "")
        claimed << entry
      end

      # A name that the program has given up may be taken by somebody else, whose file must not be removed.
      def self.release_unused
        unused = claimed.uniq.reject { |entry| exist?(entry) }
        marks = unused.map { |entry| LEDGER + entry }
        File.delete(*marks.select { |mark| File.exist?(mark) })
      end

      def self.claimed
        @claimed ||= []
      end

      def self.make_folder(path)
        make_folder(File.dirname(path)) unless File.directory?(File.dirname(path))
        Dir.mkdir(path)
      rescue Errno::EEXIST
        nil
      end
      private_class_method :own_temp?, :claim, :claimed, :make_folder
    end
  end
end
