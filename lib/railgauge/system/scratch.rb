# frozen_string_literal: true

require "fileutils"
require "securerandom"
require "tmpdir"

module Railgauge
  module System
    # A private folder for one run's copies of the app. One that a killed run left behind goes when the next starts.
    module Scratch
      PREFIX = "railgauge-scratch-" #: String
      # The file that a run keeps locked while it lives.
      OWNER = "owner" #: String

      #: [T] () { (String) -> T } -> T
      def self.open
        sweep
        # Names of one length let a cached binary that has its folder's path move to another run's.
        folder = File.join(Utf8.labelled(File.realpath(Dir.tmpdir)), PREFIX + SecureRandom.hex(8))
        Dir.mkdir(folder, 0o700)
        begin
          claim(folder) { yield folder }
        ensure
          FileUtils.rm_rf(folder)
        end
      end

      #: (String) -> bool
      def self.folder?(path) = File.basename(path).start_with?(PREFIX)

      # The scratch folder that a folder lies in, or else that folder itself.
      #: (String) -> String
      def self.around(folder)
        names = folder.b.split("/")
        depth = names.rindex { |name| name.start_with?(PREFIX) }
        depth ? File.dirname(folder, names.size - depth - 1) : folder
      end

      # By the clock that gives files their times. It takes any folder within the scratch folder.
      #: (String) -> Time
      def self.opened_at(folder) = File.mtime(File.join(around(folder), OWNER))

      #: (String) -> bool
      def self.holds?(folder) = File.file?(File.join(around(folder), OWNER))

      #: [T] (String) { () -> T } -> T
      def self.claim(folder)
        path = File.join(folder, "claim")
        File.open(path, "w") do |lock|
          lock.flock(File::LOCK_EX)
          # Named only once it is locked, so that no sweep can take a live folder for an abandoned one.
          File.rename(path, File.join(folder, OWNER))
          yield
        end
      end

      #: () -> void
      def self.sweep
        base = Utf8.labelled(Dir.tmpdir)
        Dir.glob("#{PREFIX}*", base:).each { |name| remove_if_abandoned(File.join(base, name)) }
      end

      #: (String) -> void
      def self.remove_if_abandoned(folder)
        return unless File.lstat(folder).directory? && File.owned?(folder)

        File.open(File.join(folder, OWNER)) do |lock|
          abandoned = lock.flock(File::LOCK_EX | File::LOCK_NB)
          FileUtils.rm_rf(folder) if abandoned
        end
      rescue SystemCallError
        # Its run has yet to claim it, or another sweep came first.
        nil
      end
      private_class_method :claim, :sweep, :remove_if_abandoned
    end
  end
end
