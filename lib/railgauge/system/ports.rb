# frozen_string_literal: true

require "socket"

module Railgauge
  module System
    # TCP ports on this machine: free ones to listen on, and those that a process is connected to.
    module Ports
      ESTABLISHED = "01" #: String
      LISTENING = "0A" #: String

      # All are held until the last is known, so no two are the same.
      #: (Integer) -> Array[Integer]
      def self.free(count)
        listeners = Array.new(count) { TCPServer.new("127.0.0.1", 0) }
        listeners.map { |listener| listener.addr[1] }
      ensure
        listeners&.each(&:close)
      end

      # The remote ports of connections that these processes hold to anything but themselves.
      #: (Array[Integer]) -> Array[Integer]
      def self.outgoing(pids)
        inodes = pids.flat_map { |pid| socket_inodes(pid) }
        rows = %w[tcp tcp6].flat_map { |table| Procfs.read("net/#{table}").to_s.lines.drop(1).map(&:split) }
        rows.select! { |row| inodes.include?(row[9]) }
        own = rows.select { |row| row[3] == LISTENING }.map { |row| port_in(row[1]) }
        ends = rows.select { |row| row[3] == ESTABLISHED }.map { |row| [port_in(row[1]), port_in(row[2])] }
        ends.reject { |ports| ports.intersect?(own) }.filter_map(&:last).uniq.sort
      end

      #: (String?) -> Integer
      def self.port_in(address) = address.to_s.rpartition(":").last.to_i(16)

      #: (Integer) -> Array[String]
      def self.socket_inodes(pid)
        Procfs.children("#{pid}/fd").filter_map do |descriptor|
          File.readlink("/proc/#{pid}/fd/#{descriptor}")[/\Asocket:\[(\d+)\]/, 1]
        rescue SystemCallError
          nil
        end
      end
      private_class_method :port_in, :socket_inodes
    end
  end
end
