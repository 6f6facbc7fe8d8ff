# frozen_string_literal: true

require "fileutils"
require "tmpdir"

module Railgauge
  module System
    # A private folder for one run's copies of the app. One that a killed run left behind goes when the next starts.
    module Scratch
      PREFIX = "railgauge-scratch-" #: String

      #: [T] () { (String) -> T } -> T
      def self.open
        sweep
        folder = File.realpath(Dir.mktmpdir(PREFIX))
        File.open(File.join(folder, "claim"), "w") do |owner|
          owner.flock(File::LOCK_EX)
          # Named only once it is locked, so that no sweep can take a live folder for an abandoned one.
          File.rename(owner.path.to_s, File.join(folder, "owner"))
          yield folder
        end
      ensure
        FileUtils.rm_rf(folder) if folder
      end

      #: () -> void
      def self.sweep
        Dir.glob("#{PREFIX}*", base: Dir.tmpdir).each do |name|
          folder = File.join(Dir.tmpdir, name)
          next unless File.lstat(folder).directory? && File.owned?(folder)

          File.open(File.join(folder, "owner")) { |owner| FileUtils.rm_rf(folder) if owner.flock(File::LOCK_EX | File::LOCK_NB) }
        rescue SystemCallError
          next
        end
      end
      private_class_method :sweep
    end
  end
end
