# frozen_string_literal: true

module RailgaugeProbe
  module Fence
    # Where a program may write. All paths are real ones, as bytes.
    module WriteRules
      # Writing to these changes nobody's files.
      HARMLESS = %w[/dev/null /dev/zero /dev/full /dev/random /dev/urandom /dev/tty /dev/ptmx /dev/pts /proc].freeze
      # Programs name these whatever TMPDIR says. A run may add entries to them, and change only those.
      SHARED_TEMP = Dir.glob("{/tmp,/var/tmp,/dev/shm}").map { |path| File.realpath(path).b }
      # The C library asks the sockets in these for the names of users and hosts.
      NAME_SERVICES = %w[/run/nscd /run/systemd/userdb /run/systemd/resolve /var/lib/sss/pipes].freeze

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

      def self.name_service?(path)
        NAME_SERVICES.any? { |folder| within?(path, folder) }
      end

      # Whether a file that a program would append to is a log that an earlier use of it has left in /tmp.
      def self.left_log?(path)
        File.file?(path) && shared_temp?(File.dirname(path))
      end

      def self.stand_in_for_log(path)
        File.join(RailgaugeProbe.setting("temporary_folder").b, File.basename(path))
      end

      # Nil if the folder that it would lie in does not exist.
      def self.real_path(path, follow)
        name = File.basename(path).b
        follow ||= %w[. .. /].include?(name)
        follow ? File.realdirpath(path).b : File.join(File.realpath(File.dirname(path)).b, name)
      rescue Errno::ENOENT, Errno::ENOTDIR, Errno::ELOOP, Errno::ENAMETOOLONG
        nil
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
        claimed.uniq.each { |entry| release(entry) }
      end

      def self.release(entry)
        File.delete(LEDGER + entry) if !exist?(entry) && File.file?(LEDGER + entry)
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
