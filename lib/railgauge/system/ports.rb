# frozen_string_literal: true

require "socket"

module Railgauge
  module System
    # TCP ports on this machine: free ones to listen on, and what some processes do with theirs.
    module Ports
      ESTABLISHED = "01" #: String
      LISTENING = "0A" #: String
      # As /proc writes 127.x.x.x, alone or mapped into IPv6, and ::1.
      LOOPBACK = /\A(?:(?:0{16}FFFF0000)?\h{6}7F|0{24}01000000):/ #: Regexp

      # All are held until the last is known, so no two are the same.
      #: (Integer) -> Array[Integer]
      def self.free(count)
        listeners = Array.new(count) { Socket.new(:INET, :STREAM).tap { |socket| socket.bind(Socket.sockaddr_in(0, "127.0.0.1")) } }
        listeners.map { |listener| listener.local_address.ip_port }
      ensure
        listeners&.each(&:close)
      end

      #: (Integer) -> bool
      def self.open?(port)
        TCPSocket.new("127.0.0.1", port).close
        true
      rescue Errno::ECONNREFUSED, Errno::ECONNRESET
        false
      end

      # The remote ports of connections that these processes hold to anything but themselves.
      #: (Array[Integer]) -> Array[Integer]
      def self.outgoing(pids)
        rows = rows_of(pids)
        own = rows.select { |row| row[3] == LISTENING }.map { |row| port_in(row[1]) }
        ends = rows.select { |row| row[3] == ESTABLISHED }.map { |row| [port_in(row[1]), port_in(row[2])] }
        ends.reject { |ports| ports.intersect?(own) }.filter_map(&:last).uniq.sort
      end

      # For each port that these processes listen on, whether only this machine can reach it.
      #: (Array[Integer]) -> Hash[Integer, bool]
      def self.listening(pids)
        rows_of(pids).select { |row| row[3] == LISTENING }.group_by { |row| port_in(row[1]) }
          .transform_values { |rows| rows.all? { |row| LOOPBACK.match?(row[1]) } }
      end

      # How many connections to the port each process has accepted and still holds.
      #: (Array[Integer], Integer) -> Array[Integer]
      def self.accepted(pids, port)
        inodes = table.select { |row| row[3] == ESTABLISHED && port_in(row[1]) == port }.map { |row| row.fetch(9) }
        pids.map { |pid| (socket_inodes(pid) & inodes).size }
      end

      #: () -> Array[Array[String]]
      def self.table
        lines = %w[tcp tcp6].flat_map { |name| Procfs.read("net/#{name}").to_s.lines }
        lines.grep(/\A\s*\d+: \S+ \S+ (?:#{ESTABLISHED}|#{LISTENING}) /o).map(&:split)
      end

      #: (Array[Integer]) -> Array[Array[String]]
      def self.rows_of(pids)
        inodes = pids.flat_map { |pid| socket_inodes(pid) }
        table.select { |row| inodes.include?(row[9]) }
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
      private_class_method :table, :rows_of, :port_in, :socket_inodes
    end
  end
end
