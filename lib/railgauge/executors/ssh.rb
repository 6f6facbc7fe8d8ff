# frozen_string_literal: true

module Railgauge
  module Executors
    # Deals the rounds out to hosts, where they go on whether or not the controller is there.
    class Ssh
      MOST_HOSTS = 100 #: Integer
      # How long a host that was at work may be out of reach before the others take its rounds.
      PATIENCE_SECONDS = 60.0 #: Float
      PATIENCE_VARIABLE = "RAILGAUGE_SSH_PATIENCE" #: String

      # @rbs @connections: Array[SshConnection]
      # @rbs @hosts: Array[SshHost] -- also those that are out of reach
      # @rbs @send_keys: bool
      # @rbs @pool: SshPool
      # @rbs @notify: notify
      # @rbs @inbox: Inbox?
      # @rbs @parcel: Parcel?
      # @rbs @host_count_at_start: Integer

      #: (String, notify: notify, ?send_keys: bool) -> void
      def initialize(addresses, notify:, send_keys: false)
        @hosts = []
        @send_keys = send_keys
        @connections = host_names(addresses).map { |name| SshConnection.new(name) }
        @pool = SshPool.new(patience_seconds:, notify:)
        @notify = notify
        @host_count_at_start = 0
      end

      # All, so that no host waits for another, or for the controller.
      #: () -> Integer
      def stride = Config::ExperimentReader::MAX_ROUNDS

      #: (Inbox) -> void
      def open(inbox)
        @inbox = inbox
        @hosts = @connections.map { |connection| SshHost.new(connection, inbox) }
        @pool.attach(@hosts)
      end

      #: (Order) -> void
      def start(order)
        @host_count_at_start = @pool.hosts.size
        # The hosts keep what they were sent, whatever becomes of it here.
        parcel = @parcel ||= Parcel.new(order.experiment, with_keys: @send_keys)
        hosts = @pool.hosts.first(order.tasks.size)
        supply(hosts, parcel)
        hosts.each_with_index do |host, index|
          tasks = Tasks.deal(order.tasks, hand: index, hands: hosts.size)
          started = @pool.reach(host) { host.start(order.with(sent: parcel.paths, tasks:)) }
          @notify.call("#{host.name} has #{Tasks.describe(tasks)}") if started
        end
      end

      #: () -> bool
      def poll = @pool.fetch_results

      # A host that is out of reach measures them in vain, which does no harm.
      #: (Array[String]) -> void
      def withdraw(workloads)
        @pool.hosts.each do |host|
          host.withdraw(workloads)
        rescue SshConnection::Dropped
          next
        end
      end

      # Another wave is worth sending if this one lost a host, or got anything done.
      #: (missing: Integer, sent: Integer) -> void
      def check_shortfall(missing:, sent:)
        lost_a_host = @pool.hosts.size < @host_count_at_start
        return if lost_a_host || missing < sent

        raise MeasureError.new("the hosts ended without a result",
          details: @inbox&.log_tail, hint: "each needs Ruby 3.1 or later on the PATH of a login shell")
      end

      #: () -> void
      def cancel
        @pool.hosts.each do |host|
          host.stop_worker
          host.fetch_results
          host.remove_folder
        rescue Error => error
          @notify.call("#{error.message}. Its work may go on.")
        end
        name_leftovers
      end

      # A host that was given up may be back by now, and still at work.
      #: () -> void
      def finish
        @hosts.select(&:may_hold_files?).each do |host|
          host.stop_worker
          host.remove_folder
        rescue Error
          next
        end
        name_leftovers
      end

      private

      #: () -> void
      def name_leftovers
        contents = @send_keys ? "the experiment's files and keys" : "the experiment's files"
        @hosts.select(&:may_hold_files?).each do |host|
          @notify.call(
            "#{host.name} may still have #{contents} in ~/#{host.folder}, and a trial's copy in " \
            "$TMPDIR/#{System::Scratch::PREFIX}*. Unless you resume there, delete them."
          )
        end
      end

      # An app may boot without its keys and then do other work, so this is said before anything is measured.
      #: (Array[SshHost], Parcel) -> void
      def tell_of_keys(hosts, parcel)
        hosts.each { |host| @notify.call("Your keys go to ~/#{host.folder} on #{host.name}") } if @send_keys
        return if parcel.withheld.empty?

        @notify.call(
          "Keys stay on this machine: #{parcel.withheld.join(", ")}. " \
          "If the app needs them, set them in each host's login shell, or add --send-keys."
        )
      end

      #: (String) -> Array[String]
      def host_names(addresses)
        names = addresses.split(",").map { |address| address.strip.delete_prefix("ssh://").chomp("/") }
        names = names.reject(&:empty?).uniq
        return names if names.size.between?(1, MOST_HOSTS)

        raise InputError.new("--on ssh:// needs from 1 to #{MOST_HOSTS} hosts", hint: Targets::EXAMPLE)
      end

      #: () -> Float
      def patience_seconds
        text = ENV[PATIENCE_VARIABLE]
        return PATIENCE_SECONDS unless text

        Config::Field.of(text, PATIENCE_VARIABLE, label: "the patience").seconds
      end

      # Sends the parcel to those that lack it.
      #: (Array[SshHost], Parcel) -> void
      def supply(hosts, parcel)
        bare_hosts = [] #: Array[SshHost]
        hosts.each do |host|
          @pool.reach(host) { bare_hosts << host unless host.prepare_folder }
        end
        return if bare_hosts.empty?

        @notify.call("Sending Railgauge and the experiment to #{bare_hosts.map(&:name).join(", ")}")
        parcel.pack do |tarball|
          tell_of_keys(bare_hosts, parcel)
          bare_hosts.each { |host| @pool.reach(host) { host.unpack(tarball) } }
        end
      end
    end
  end
end
