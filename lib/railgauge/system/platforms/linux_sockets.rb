# frozen_string_literal: true

module Railgauge
  module System
    module Platforms
      # Finds the TCP sockets of processes. /proc lists the machine's sockets in one place and each process's files in
      # another, and the inode ties the two together.
      module LinuxSockets
        # The columns of /proc/net/tcp.
        LOCAL_ADDRESS = 1 #: Integer
        REMOTE_ADDRESS = 2 #: Integer
        STATE = 3 #: Integer
        INODE = 9 #: Integer

        ESTABLISHED = "01" #: String
        LISTENING = "0A" #: String
        # After a load, most lines are of closed connections, so lines are chosen before they are split.
        OPEN_SOCKET = /\A\s*\d+: \S+ \S+ (?:#{ESTABLISHED}|#{LISTENING}) / #: Regexp
        # As /proc writes 127.x.x.x, alone or mapped into IPv6, and ::1.
        LOOPBACK = /\A(?:(?:0{16}FFFF0000)?\h{6}7F|0{24}01000000):/ #: Regexp

        #: (Array[Integer]) -> Array[SocketEntry]
        def self.held_by(pids)
          rows = rows_by_inode
          pids.flat_map do |pid|
            held_rows = rows.slice(*socket_inodes(pid)).values
            held_rows.map { |row| entry(pid, row) }
          end
        end

        #: () -> Hash[String, Array[String]]
        def self.rows_by_inode
          lines = %w[net/tcp net/tcp6].flat_map { |path| Procfs.read(path).to_s.lines }
          rows = lines.grep(OPEN_SOCKET).map(&:split)
          rows.to_h { |row| [row.fetch(INODE), row] }
        end

        #: (Integer) -> Array[String]
        def self.socket_inodes(pid)
          Procfs.children("#{pid}/fd").filter_map do |descriptor|
            target = Procfs.link_target("#{pid}/fd/#{descriptor}")
            target.to_s[/\Asocket:\[(\d+)\]/, 1]
          end
        end

        #: (Integer, Array[String]) -> SocketEntry
        def self.entry(pid, row)
          local_address = row.fetch(LOCAL_ADDRESS)
          SocketEntry.new(
            pid:,
            listening: row.fetch(STATE) == LISTENING,
            local_port: port_in(local_address),
            remote_port: port_in(row.fetch(REMOTE_ADDRESS)),
            loopback: LOOPBACK.match?(local_address)
          )
        end

        #: (String) -> Integer
        def self.port_in(address) = address.rpartition(":").last.to_i(16)
        private_class_method :rows_by_inode, :socket_inodes, :entry, :port_in
      end
    end
  end
end
