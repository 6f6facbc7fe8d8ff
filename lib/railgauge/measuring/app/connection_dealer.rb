# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # Gives each worker of a server an equal share of the users' connections. A kept connection stays with the worker
      # that accepted it, and left to chance one worker may get them all.
      class ConnectionDealer
        # A worker that takes longer keeps what it has by then.
        PATIENCE_SECONDS = 1.0 #: Float

        # @rbs @server: Server
        # @rbs @workers: Array[Integer]

        #: (Server) -> void
        def initialize(server)
          @server = server
          @workers = server.workers.pids
        end

        #: () -> void
        def call
          return if !dealable? || even?

          @server.client.close
          users = [*1..@server.slot.workload.users]
          @workers.each_with_index do |worker, place|
            share = users.select { |user| (user - 1) % @workers.size == place }
            with_only(worker) { connect(share, worker) }
          end
        end

        private

        # Another server may not stand a connection that sends nothing yet.
        #: () -> bool
        def dealable?
          slot = @server.slot
          return false unless slot.workload.keep_alive && slot.server.command.nil?

          @workers.size > 1 && System::Platform.current.sees_processes?
        end

        #: () -> bool
        def even?
          counts = System::Ports.accepted(@workers, @server.port)
          counts.sum == @server.slot.workload.users && counts.max.to_i - counts.min.to_i <= 1
        end

        #: (Integer) { () -> void } -> void
        def with_only(worker)
          others = @workers - [worker]
          begin
            signal(others, :STOP)
            wait_until { others.none? { |pid| System::Platform.current.running?(pid) } }
            yield
          ensure
            signal(others, :CONT)
          end
        end

        # The next action tells of a worker that has died.
        #: (Array[Integer], Symbol) -> void
        def signal(pids, name)
          pids.each do |pid|
            Process.kill(name, pid)
          rescue Errno::ESRCH
            next
          end
        end

        #: (Array[Integer], Integer) -> void
        def connect(users, worker)
          wait_until { held_by(worker).zero? }
          users.each { |user| @server.client.connect(user) }
          wait_until { held_by(worker) >= users.size }
        end

        #: (Integer) -> Integer
        def held_by(worker) = System::Ports.accepted([worker], @server.port).sum

        #: () { () -> bool } -> void
        def wait_until
          deadline = System::Clock.now + PATIENCE_SECONDS
          sleep(0.001) until yield || System::Clock.now > deadline
        end
      end
    end
  end
end
