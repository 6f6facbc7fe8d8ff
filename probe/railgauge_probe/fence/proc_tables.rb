# frozen_string_literal: true

module RailgaugeProbe
  module Fence
    # Reads from Linux which sockets belong to the processes that stem from one process. Elsewhere it finds none.
    module ProcTables
      LISTENING = "0A"

      # Whether something waits on the port, and all that does is theirs.
      def self.own_port?(port, ancestor)
        ending = format(":%04X", port)
        listeners = (table("tcp") + table("tcp6")).select { |row| row[3] == LISTENING }
        on_port = (listeners + table("udp") + table("udp6")).select { |row| row[1].end_with?(ending) }
        all_own?(on_port.map { |row| row[9] }, ancestor)
      end

      # The name starts with "@".
      def self.own_abstract_socket?(name, ancestor)
        all_own?(table("unix").select { |row| row[7] == name }.map { |row| row[6] }, ancestor)
      end

      def self.descendants(ancestor)
        by_parent = Dir.glob("/proc/[0-9]*").map { |path| File.basename(path).to_i }.group_by { |pid| parent_of(pid) }
        found = [ancestor]
        # The loop also comes to those that it appends.
        found.each { |pid| found.concat(by_parent.fetch(pid, [])) }
        found.drop(1)
      end

      # The name before the fields may hold spaces and brackets.
      def self.parent_of(pid)
        File.binread("/proc/#{pid}/stat").rpartition(") ").last.split(" ", 3)[1].to_i
      rescue SystemCallError
        nil
      end

      def self.table(protocol)
        path = "/proc/net/#{protocol}"
        File.exist?(path) ? File.binread(path).lines.drop(1).map(&:split) : []
      end

      # A connection that nobody has accepted yet has the inode 0.
      def self.all_own?(inodes, ancestor)
        wanted = (inodes - ["0"]).map { |inode| "socket:[#{inode}]" }
        return false if wanted.empty?

        links = [ancestor, *descendants(ancestor)].flat_map { |pid| Dir.glob("/proc/#{pid}/fd/*") }
        (wanted - links.map { |link| open_file(link) }).empty?
      end

      def self.open_file(link)
        File.readlink(link)
      rescue SystemCallError
        nil
      end
      private_class_method :parent_of, :table, :all_own?, :open_file
    end
  end
end
