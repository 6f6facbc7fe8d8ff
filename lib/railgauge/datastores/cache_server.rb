# frozen_string_literal: true

module Railgauge
  module Datastores
    # A cache that one variant has to itself, started empty for every trial.
    class CacheServer < Resource
      # How to start one kind of server on loopback.
      class Program < Value
        # The probe's word for it.
        attr_reader :name #: String
        # In order of preference.
        attr_reader :executables #: Array[String]
        attr_reader :port_option #: String
        attr_reader :options #: Array[String]
      end

      PATIENCE_SECONDS = 20.0 #: Float
      POLL_SECONDS = 0.002 #: Float

      # @rbs @program: Program
      # @rbs @executable: String
      # @rbs @folder: String
      # @rbs @port: Integer?
      # @rbs @child: System::Child?

      #: (Program, executable: String, folder: String) -> void
      def initialize(program, executable:, folder:)
        super(program.name)
        @program = program
        @executable = executable
        @folder = folder
      end

      # @rbs override
      def start_trial
        stop_trial
        port = @port = System::Ports.free(1).fetch(0)
        argv = [@executable, @program.port_option, port.to_s, *@program.options]
        child = @child = System::Child.new(System::Command.new(argv:, env: {}, chdir: @folder), output: log)
        await_port(child, port)
      end

      # @rbs override
      def stop_trial
        @child&.stop
        @child = nil
        @port = nil
      end

      # @rbs override
      def probe_settings = ProbeClient::ProbeSettings.of({"#{key}_port" => @port, "reachable" => addresses})

      # @rbs override
      def ports = [@port].compact

      private

      #: () -> Array[String]
      def addresses = ports.map { |port| "localhost:#{port}" }

      #: () -> String
      def log = File.join(@folder, "#{key}.log")

      #: (System::Child, Integer) -> void
      def await_port(child, port)
        deadline = System::Clock.now + PATIENCE_SECONDS
        until System::Ports.open?(port)
          if child.status || System::Clock.now > deadline
            output = System::Utf8.scrubbed(File.binread(log))
            raise MeasureError.new("could not start a private #{key}", details: output)
          end

          sleep(POLL_SECONDS)
        end
      end
    end
  end
end
