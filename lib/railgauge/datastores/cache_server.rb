# frozen_string_literal: true

module Railgauge
  module Datastores
    # The Redis and memcached that one variant gets to itself, started empty for every trial.
    class CacheServer
      PROGRAMS = {"Redis" => %w[redis-server valkey-server], "memcached" => %w[memcached]}.freeze #: Hash[String, Array[String]]
      PATIENCE_SECONDS = 20.0 #: Float

      # Of those that are running, by name.
      attr_reader :ports #: Hash[String, Integer]

      # @rbs @folder: String
      # @rbs @programs: Hash[String, String]
      # @rbs @children: Array[System::Child]

      #: (String) -> void
      def initialize(folder)
        @folder = folder
        @programs = {}
        @ports = {}
        @children = []
      end

      # Whether this machine has the program.
      #: (String) -> bool
      def add(name)
        program = PROGRAMS.fetch(name).filter_map { |each| System::Executable.find(each) }.first
        @programs[name] = program if program
        !program.nil?
      end

      #: () -> void
      def start
        stop
        @programs.each do |name, program|
          port = @ports[name] = System::Ports.free(1).fetch(0)
          log = File.join(@folder, "#{name}.log")
          @children << System::Child.new(System::Command.new(argv: [program, *arguments(name, port.to_s)], env: {}, chdir: @folder), output: log)
          await(name, port, log)
        end
      end

      #: () -> void
      def stop
        @children.each(&:stop).clear
        @ports.clear
      end

      private

      #: (String, String) -> Array[String]
      def arguments(name, port)
        return ["--bind", "127.0.0.1", "--port", port, "--save", "", "--appendonly", "no"] if name == "Redis"

        ["-l", "127.0.0.1", "-p", port, "-U", "0"] + (Process.uid.zero? ? %w[-u nobody] : [])
      end

      #: (String, Integer, String) -> void
      def await(name, port, log)
        deadline = System::Clock.now + PATIENCE_SECONDS
        until System::Ports.open?(port)
          raise MeasureError.new("could not start a private #{name}", details: File.read(log).scrub) if @children.fetch(-1).status || System::Clock.now > deadline

          sleep(0.002)
        end
      end
    end
  end
end
