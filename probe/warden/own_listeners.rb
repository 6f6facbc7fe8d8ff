# frozen_string_literal: true

module RailgaugeProbe
  module Warden
    # Knows which listening sockets belong to the program itself, since it may always talk to those.
    class OwnListeners
      # In /proc/net, the states of a TCP socket that listens and of a UDP socket that is bound.
      WAITING = {"tcp" => "0A", "tcp6" => "0A", "udp" => "07", "udp6" => "07"}.freeze
      # The warden hears of a `listen` just before it takes effect.
      SETTLING_SECONDS = 0.1

      attr_writer :last_listened_at

      def initialize
        @last_listened_at = 0.0
        @findings = {}
      end

      # Finding out takes milliseconds, so an answer is kept until the program opens another socket.
      def on_port?(port)
        own, found_at = @findings[port]
        return own if found_at && found_at > @last_listened_at + SETTLING_SECONDS

        found_at = Process.clock_gettime(Process::CLOCK_MONOTONIC)
        own = all_own?(inodes_on(port))
        @findings[port] = [own, found_at]
        own
      end

      # The name starts with "@".
      def abstract?(name) = all_own?(table("unix").select { |row| row[7] == name }.map { |row| row[6] })

      private

      def inodes_on(port)
        ending = format(":%04X", port)
        WAITING.flat_map do |protocol, state|
          table(protocol).select { |row| row[1].end_with?(ending) && row[3] == state }.map { |row| row[9] }
        end
      end

      def table(protocol)
        path = "/proc/net/#{protocol}"
        File.exist?(path) ? File.binread(path).lines.drop(1).map(&:split) : []
      end

      # A connection that nobody has accepted yet has the inode 0.
      def all_own?(inodes)
        wanted = (inodes - ["0"]).map { |inode| "socket:[#{inode}]" }
        wanted.any? && (wanted - Descendants.pids.flat_map { |pid| open_files(pid) }).empty?
      end

      def open_files(pid)
        Dir.glob("/proc/#{pid}/fd/*").filter_map do |link|
          File.readlink(link)
        rescue SystemCallError
          nil
        end
      end
    end
  end
end
