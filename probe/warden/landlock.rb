# frozen_string_literal: true

module RailgaugeProbe
  module Warden
    # Has the kernel refuse every write outside some paths, and every signal to a process outside the fence.
    class Landlock
      # Before this version, which came with Linux 5.19, no file could be moved from one folder to another.
      LEAST_VERSION = 2
      WRITE_FILE = 1 << 1
      # To remove, make, link or move any kind of entry.
      CHANGE_FOLDER = (4..13).sum { |bit| 1 << bit }
      TRUNCATE = 1 << 14
      TRUNCATE_SINCE = 3
      SIGNALS = 1 << 1
      SIGNALS_SINCE = 6

      ASK_VERSION = 1
      PATH_BENEATH = 1
      NO_NEW_PRIVILEGES = 38
      O_PATH = 0o10000000

      def self.version = Syscalls.call(:landlock_create_ruleset, 0, 0, ASK_VERSION)

      def initialize(paths)
        @paths = paths
        @version = Landlock.version
      end

      # A rule needs its path to exist, so one that is yet to be made opens the folder above it.
      def exact? = (@paths - Fence::WriteRules::HARMLESS).all? { |path| File.exist?(path) }

      def restrict(also:)
        scopes = (@version >= SIGNALS_SINCE) ? SIGNALS : 0
        attributes = [file_rights | CHANGE_FOLDER, 0, scopes].pack("Q3")
        ruleset = IO.new(Syscalls.call(:landlock_create_ruleset, attributes, attributes.bytesize, 0))
        (existing_paths + also).each { |path| add_rule(ruleset, path) }
        Syscalls.call(:prctl, NO_NEW_PRIVILEGES, 1, 0, 0, 0)
        Syscalls.call(:landlock_restrict_self, ruleset.fileno, 0)
        ruleset.close
      end

      private

      def file_rights = (@version >= TRUNCATE_SINCE) ? WRITE_FILE | TRUNCATE : WRITE_FILE

      def existing_paths
        devices, own = @paths.partition { |path| Fence::WriteRules::HARMLESS.include?(path) }
        devices.select { |path| File.exist?(path) } + own.map { |path| nearest_existing(path) }
      end

      def nearest_existing(path) = File.exist?(path) ? path : nearest_existing(File.dirname(path))

      def add_rule(ruleset, path)
        rights = File.directory?(path) ? file_rights | CHANGE_FOLDER : file_rights
        File.open(path, O_PATH) do |target|
          Syscalls.call(:landlock_add_rule, ruleset.fileno, PATH_BENEATH, [rights, target.fileno].pack("Ql"), 0)
        end
      end
    end
  end
end
