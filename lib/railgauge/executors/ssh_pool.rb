# frozen_string_literal: true

module Railgauge
  module Executors
    # The hosts that are still in reach. It gives up on one that is not, and on the run when none is left.
    class SshPool
      attr_reader :hosts #: Array[SshHost]

      # @rbs @patience_seconds: Float
      # @rbs @notify: notify
      # @rbs @silent_since: Hash[SshHost, Float]

      #: (patience_seconds: Float, notify: notify) -> void
      def initialize(patience_seconds:, notify:)
        @patience_seconds = patience_seconds
        @notify = notify
        @hosts = []
        @silent_since = {}
      end

      # Takes in those that answer. So every host's key is checked before anything is sent to any.
      #: (Array[SshHost]) -> void
      def attach(hosts)
        errors_by_host = {} #: Hash[SshHost, SshConnection::Dropped]
        hosts.each do |host|
          host.fetch_results
        rescue SshConnection::Dropped => error
          errors_by_host[host] = error
        end
        @hosts = hosts - errors_by_host.keys
        errors_by_host.each { |host, error| give_up(host, error) }
      end

      # Whether the block got through to the host. If not, the host is given up at once.
      #: (SshHost) { () -> void } -> bool
      def reach(host)
        return false unless hosts.include?(host)

        yield
        true
      rescue SshConnection::Dropped => error
        give_up(host, error)
        false
      end

      # Brings the results of every host to the inbox, and tells whether any may have more.
      #: () -> bool
      def fetch_results = hosts.count { |host| fetch_patiently(host) }.positive?

      private

      # A silent host counts as busy until the patience runs out.
      #: (SshHost) -> bool
      def fetch_patiently(host)
        busy = host.fetch_results
        @notify.call("#{host.name} answers again") if @silent_since.delete(host)
        busy
      rescue SshConnection::Dropped => error
        @notify.call("#{error.message}. Its work goes on; trying again.") unless @silent_since.key?(host)
        silent_since = @silent_since[host] ||= System::Clock.now
        return true if System::Clock.now - silent_since < @patience_seconds

        give_up(host, error)
        false
      end

      #: (SshHost, SshConnection::Dropped) -> void
      def give_up(host, error)
        @hosts -= [host]
        if hosts.empty?
          raise MeasureError.new(error.message,
            hint: "work that was begun goes on, and the same command attaches again")
        end

        @notify.call("Going on with the other hosts: #{error.message}")
      end
    end
  end
end
