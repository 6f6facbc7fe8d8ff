# frozen_string_literal: true

module Railgauge
  module Executors
    # Deals the rounds out to hosts, where they go on whether or not the controller is there.
    class Ssh
      MOST_HOSTS = 100 #: Integer
      # How long a host that was at work may be out of reach before the others take its rounds.
      PATIENCE_SECONDS = 60.0 #: Float

      # @rbs @connections: Array[SshConnection]
      # @rbs @notify: notify
      # @rbs @hosts: Array[SshHost]
      # @rbs @inbox: Inbox?
      # @rbs @silent_since: Hash[SshHost, Float]
      # @rbs @lost: bool
      # @rbs @parcel: Parcel?
      # @rbs @patience_seconds: Float

      #: (String, notify: notify) -> void
      def initialize(addresses, notify:)
        names = addresses.split(",").map { |name| name.strip.delete_prefix("ssh://").chomp("/") }.reject(&:empty?).uniq
        raise InputError.new("--on ssh:// needs from 1 to #{MOST_HOSTS} hosts", hint: "write it like `--on ssh://one,user@two:2222`") unless names.size.between?(1, MOST_HOSTS)

        @connections = names.map { |name| SshConnection.new(name) }
        @patience_seconds = ENV["RAILGAUGE_SSH_PATIENCE"]&.then { |text| Config::Field.of(text, "RAILGAUGE_SSH_PATIENCE", label: "the patience").seconds } || PATIENCE_SECONDS
        @notify = notify
        @hosts = []
        @silent_since = {}
        @lost = false
      end

      #: () -> bool
      def one_look? = true

      # Every host's key is checked before anything is sent to any.
      #: (Inbox) -> void
      def open(inbox)
        @inbox = inbox
        hosts = @connections.map { |connection| SshHost.new(connection, inbox) }
        errors = hosts.to_h { |host| [host, dropped { host.fetch }] }.compact
        @hosts = hosts - errors.keys
        errors.each_value { |error| go_on_without(error) }
      end

      #: (Order) -> void
      def start(order)
        @lost = false
        # The hosts keep what they were sent, whatever becomes of it here.
        parcel = @parcel ||= Parcel.new(order.experiment)
        order = order.with(sent: parcel.paths)
        hosts = @hosts.first(order.tasks.size)
        supply(hosts, parcel)
        hosts.each_with_index do |host, index|
          tasks = order.tasks.select.with_index { |_, place| place % hosts.size == index }.sort_by(&:last)
          next if !@hosts.include?(host) || reaching(host) { host.start(order.with(tasks:)) }

          @notify.call("#{host.name} has #{Reports::Numbers.count(tasks.size, (tasks.fetch(0).last == 0) ? "pilot" : "round")}")
        end
      end

      #: () -> bool
      def poll
        @hosts.dup.map do |host|
          host.fetch.tap { @notify.call("#{host.name} answers again") if @silent_since.delete(host) }
        rescue SshConnection::Dropped => error
          patient?(host, error)
        end.any?
      end

      #: (Integer, Integer) -> void
      def shortfall(left, all)
        return if @lost || left < all

        raise MeasureError.new("the hosts ended without a result", details: @inbox&.log, hint: "each needs Ruby 3.1 or later on the PATH of a login shell")
      end

      #: () -> void
      def cancel
        @hosts.each do |host|
          host.stop
          host.fetch
          host.remove
        rescue Error => error
          @notify.call("#{error.message}. Its work may go on.")
        end
      end

      #: () -> void
      def finish = @hosts.each { |host| dropped { host.remove } }

      private

      #: (Array[SshHost], Parcel) -> void
      def supply(hosts, parcel)
        bare = [] #: Array[SshHost]
        hosts.each { |host| reaching(host) { bare << host unless host.prepare } }
        return if bare.empty?

        @notify.call("Sending Railgauge and the experiment to #{bare.map(&:name).join(", ")}")
        parcel.pack { |tarball| bare.each { |host| reaching(host) { host.unpack(tarball) } } }
      end

      #: (SshHost, SshConnection::Dropped) -> bool
      def patient?(host, error)
        @notify.call("#{error.message}. Its work goes on; trying again.") unless @silent_since.key?(host)
        since = @silent_since[host] ||= System::Clock.now
        return true if System::Clock.now - since < @patience_seconds

        lose(host, error)
        false
      end

      # Gives the host up if the block cannot reach it, and tells whether it did.
      #: (SshHost) { () -> void } -> bool
      def reaching(host, &block)
        error = dropped(&block) or return false
        lose(host, error)
        true
      end

      #: () { () -> void } -> SshConnection::Dropped?
      def dropped
        yield
        nil
      rescue SshConnection::Dropped => error
        error
      end

      #: (SshHost, SshConnection::Dropped) -> void
      def lose(host, error)
        @hosts.delete(host)
        @lost = true
        go_on_without(error)
      end

      #: (SshConnection::Dropped) -> void
      def go_on_without(error)
        raise MeasureError.new(error.message, hint: "work that was begun goes on, and the same command attaches again") if @hosts.empty?

        @notify.call("Going on with the other hosts: #{error.message}")
      end
    end
  end
end
