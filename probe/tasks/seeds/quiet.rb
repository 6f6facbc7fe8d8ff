# frozen_string_literal: true

require "socket"
require_relative "../../railgauge_probe/fence/app_line"
require_relative "../../railgauge_probe/fence/socket_address"
require_relative "problem"

module RailgaugeProbe
  module Seeds
    # Keeps the callbacks of sample rows from doing more than writing rows. The probe's guard drops mail already.
    module Quiet
      WEB_PORTS = [80, 443].freeze
      # A copy need not outlive a power cut.
      NO_FLUSHING = {/sqlite/i => "PRAGMA synchronous = OFF", /postg/i => "SET synchronous_commit = off"}.freeze

      # A job left in a queue's table would be there in every trial, and an inline one would run.
      module NoActiveJobs
        def enqueue(*)
          self
        end
      end

      module NoSidekiqJobs
        private

        def raw_push(*)
          true
        end
      end

      # The row is there by then, so what failed is a search index or a broadcast.
      module CommitsStand
        def committed!(*, **)
          Problem.of { super }
        end
      end

      # In front of the fence, since `record` would send a call for real.
      module NoDialling
        def initialize(host = nil, port = nil, *, **)
          Quiet.refuse_call(host, port)
          super
        end
      end

      module NoTcp
        def tcp(host, port, *, **)
          Quiet.refuse_call(host, port)
          super
        end
      end

      module NoConnecting
        def connect(address)
          Quiet.refuse_address(address)
          super
        end

        def connect_nonblock(address, **)
          Quiet.refuse_address(address)
          super
        end
      end

      def self.start
        drop_jobs
        stop_calls
        ActiveRecord::Base.prepend(CommitsStand)
        hurry
      end

      def self.drop_jobs
        ActiveJob::Base.prepend(NoActiveJobs) if defined?(ActiveJob::Base)
        Sidekiq::Client.prepend(NoSidekiqJobs) if defined?(Sidekiq::Client)
        Delayed::Job.define_singleton_method(:enqueue) { |*| new } if defined?(Delayed::Job)
      end

      def self.stop_calls
        TCPSocket.prepend(NoDialling)
        Socket.singleton_class.prepend(NoTcp)
        Socket.prepend(NoConnecting)
      end

      def self.refuse_address(address)
        port, host = Fence::SocketAddress.port_and_host_in(address)
        refuse_call(host, port) if host
      end

      def self.refuse_call(host, port)
        return unless WEB_PORTS.include?(port.to_i) || Fence::AppLine.in_web_client?

        raise Errno::ECONNREFUSED, "sample data may not call #{host}"
      end

      def self.hurry
        ActiveRecord::Base.logger = nil
        connection = ActiveRecord::Base.connection
        NO_FLUSHING.each { |adapter, sql| connection.execute(sql) if connection.adapter_name =~ adapter }
      end
      private_class_method :drop_jobs, :stop_calls, :hurry
    end
  end
end
