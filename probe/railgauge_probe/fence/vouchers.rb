# frozen_string_literal: true

module RailgaugeProbe
  module Fence
    # A guard's word to the warden that one thread is connecting to a copy, so that no relay need stand between them.
    # It is a file in the channel's folder, named after the kernel's number for that thread.
    module Vouchers
      NEEDED = RailgaugeProbe.setting("guard") == "kernel"
      # What a fiber keeps while it connects: the files that it has written.
      WRITTEN = :railgauge_vouchers

      # Within the block, `vouch` takes effect, and lasts until the block ends.
      def self.connecting
        return yield if Thread.current[WRITTEN]

        begin
          Thread.current[WRITTEN] = []
          yield
        ensure
          withdraw
        end
      end

      def self.vouch
        written = Thread.current[WRITTEN]
        return unless written && NEEDED

        path = path_of(File.basename(File.readlink("/proc/thread-self")))
        File.write(path, "")
        written << path
      end

      def self.withdraw
        written = Thread.current[WRITTEN] || []
        Thread.current[WRITTEN] = nil
        written.uniq.each { |path| remove(path) }
      end

      # A driver may dial with Ruby's own sockets, as trilogy does.
      def self.connecting?
        !Thread.current[WRITTEN].nil?
      end

      def self.vouched?(thread_id)
        File.exist?(path_of(thread_id))
      end

      def self.path_of(thread_id)
        File.join(FOLDER, "#{thread_id}.voucher")
      end

      # Another fiber of the same thread may have come first.
      def self.remove(path)
        File.delete(path)
      rescue Errno::ENOENT
        nil
      end
      private_class_method :path_of, :remove
    end
  end
end
