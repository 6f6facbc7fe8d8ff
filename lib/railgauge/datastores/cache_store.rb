# frozen_string_literal: true

module Railgauge
  module Datastores
    # Gives each variant a server of its own for a cache. A subclass describes the server.
    class CacheStore
      # @rbs @program: CacheServer::Program
      # @rbs @workload: Workload
      # @rbs @notify: notify

      #: (CacheServer::Program, Workload, notify: notify) -> void
      def initialize(program, workload, notify:)
        @program = program
        @workload = workload
        @notify = notify
      end

      #: (ProbeClient::CopyRequest) -> bool
      def handles?(request) = request.kind == @program.name

      # One server for each folder.
      #: (ProbeClient::CopyRequest, folders: Array[String], ruby: System::Command) -> Array[Resource]
      def make_copies(request, folders:, ruby:)
        executable = @program.executables.filter_map { |name| System::Executable.find(name) }.first
        raise request.refusal(@workload, hint: install_hint) unless executable

        @notify.call("Each trial of #{@workload.name} gets its own empty #{@program.name}")
        folders.map { |folder| CacheServer.new(@program, executable:, folder:) }
      end

      # Its servers end with their trials.
      #: () -> void
      def close = nil

      private

      #: () -> String
      def install_hint
        "install #{@program.executables.first}, and each trial gets its own; " \
          "or point the app at one made for benchmarks, with `shared_cache: true`"
      end
    end
  end
end
