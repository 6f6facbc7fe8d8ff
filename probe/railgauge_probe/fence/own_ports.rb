# frozen_string_literal: true

require_relative "../clock"
require_relative "address_rules"
require_relative "host_names"
require_relative "proc_tables"

module RailgaugeProbe
  module Fence
    # Knows where the program itself listens. Its Ruby processes leave a mark for each port, and Linux tells of others.
    module OwnPorts
      EVERY_ADDRESS = ["0.0.0.0", "::"].freeze
      SERVER_PORT = RailgaugeProbe.setting("port").to_i
      ANCESTOR = (RailgaugeProbe.setting("warden_pid") || Process.pid).to_i
      # Reading Linux's tables takes milliseconds, so a port that stays foreign is asked about ever more seldom.
      PATIENCE = 1.5
      Finding = Struct.new(:own, :first_asked_at, :ask_again_at)
      FINDINGS = {}

      # The kind is :tcp or :udp.
      def self.note(kind, host, port)
        File.open(mark(kind, EVERY_ADDRESS.include?(host) ? "any" : host, port), "a").close
      end

      # The host is a numeric address.
      def self.include?(kind, host, port)
        return false unless local?(host)
        return true if port == SERVER_PORT && AddressRules.loopback?(host)

        File.exist?(mark(kind, host, port)) || File.exist?(mark(kind, "any", port)) || found?(port)
      end

      def self.abstract?(name)
        ProcTables.own_abstract_socket?(name, ANCESTOR)
      end

      def self.local?(host)
        return true if host.start_with?("127.") || AddressRules.loopback?(host)
        return false unless HostNames.sockets_loaded?

        @local_hosts ||= Socket.ip_address_list.map(&:ip_address)
        @local_hosts.include?(host)
      end

      def self.mark(kind, host, port)
        File.join(FOLDER, "#{kind}-#{AddressRules.loopback?(host) ? "loopback" : host}-#{port}.listens")
      end

      def self.found?(port)
        now = Clock.now
        finding = FINDINGS[port] ||= Finding.new(false, now, now)
        return finding.own if finding.own || now < finding.ask_again_at

        finding.ask_again_at = finding.first_asked_at + (now - finding.first_asked_at) * PATIENCE
        finding.own = ProcTables.own_port?(port, ANCESTOR)
      end
      private_class_method :mark, :found?
    end
  end
end
