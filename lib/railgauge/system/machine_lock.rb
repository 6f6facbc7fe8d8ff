# frozen_string_literal: true

module Railgauge
  module System
    # Lets one run measure on a machine at a time. The kernel drops the lock when its holder dies.
    module MachineLock
      # Not under TMPDIR, which differs between users and shells.
      DEFAULT_PATH = "/tmp/railgauge.lock" #: String

      # Yields whether it had to wait.
      #: [T] (waiting: notify) { (bool) -> T } -> T
      def self.hold(waiting:)
        file = open_shared(ENV.fetch("RAILGAUGE_LOCK", DEFAULT_PATH))
        begin
          yield lock(file, waiting)
        ensure
          file.close
        end
      end

      # Tells whether it had to wait.
      #: (File, notify) -> bool
      def self.lock(file, waiting)
        return false if file.flock(File::LOCK_EX | File::LOCK_NB)

        waiting.call("Waiting for another Railgauge run on this machine to finish measuring")
        file.flock(File::LOCK_EX)
        true
      end

      # Another user's file in /tmp may be opened for reading, but not with the flag that creates it.
      #: (String) -> File
      def self.open_shared(path)
        file = File.new(path, File::RDONLY | File::CREAT | File::EXCL)
        file.chmod(0o644)
        file
      rescue Errno::EEXIST
        File.new(path, File::RDONLY)
      end
      private_class_method :lock, :open_shared
    end
  end
end
