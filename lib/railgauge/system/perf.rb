# frozen_string_literal: true

module Railgauge
  module System
    # Samples the machine code of running processes with Linux's `perf`, by a clock, so it needs no counter of the CPU.
    class Perf
      SAMPLES_A_SECOND = 2000 #: Integer
      # Without the last two, perf would copy every binary into the user's home.
      RECORDING = %W[
        --quiet --no-bpf-event --event cpu-clock --freq #{SAMPLES_A_SECOND} --no-buildid --no-buildid-cache
      ].freeze #: Array[String]
      # A sample's nanoseconds, its address, its function, and the file that has that.
      SAMPLE = /\A\s*(\d+)\s+\h+ (.+) \((.+)\)\z/ #: Regexp
      NAMELESS = "[unknown]" #: String

      # It is not installed, or the system does not let it sample.
      class Unavailable < MeasureError
      end

      # Where some samples fell.
      class Place < Value
        # Nil where the file does not name it.
        attr_reader :function #: String?
        attr_reader :file #: String
      end

      # @rbs @program: String

      #: () -> void
      def initialize
        @program = Executable.find("perf") || raise(Unavailable, "perf is not installed (linux-perf on Debian)")
      end

      # The CPU seconds that the processes spend in each place while the block runs.
      #: (Array[Integer]) { () -> void } -> Hash[Place, Float]
      def sample(pids, &block)
        Scratch.open do |folder|
          data = File.join(folder, "perf.data")
          record(pids, data, &block)
          read(data)
        end
      end

      private

      # perf records while its own command runs. `cat` shows when that is, and ends with its input, even if
      # Railgauge is killed.
      #: (Array[Integer], String) { () -> void } -> void
      def record(pids, data)
        argv = [@program, "record", *RECORDING, "--pid", pids.join(","), "--output", data, "--", "cat"]
        IO.popen(argv, "r+", err: File::NULL) do |pipe|
          raise Unavailable, "perf may not sample here; see kernel.perf_event_paranoid" unless echoes?(pipe)

          yield
        end
      end

      #: (IO) -> bool
      def echoes?(pipe)
        pipe.write("\n")
        !pipe.gets.nil?
      rescue Errno::EPIPE
        false
      end

      #: (String) -> Hash[Place, Float]
      def read(data)
        argv = [@program, "script", "--input", data, "--fields", "period,ip,sym,dso"]
        outcome = Child.capture(Command.new(argv:, env: {"PATH" => ENV.fetch("PATH", "")}, chdir: "/"))
        raise Unavailable.new("perf could not read its samples", details: outcome.tail(5)) unless outcome.success

        samples = outcome.output.lines(chomp: true).filter_map { |line| SAMPLE.match(line) }
        samples.group_by { |sample| [sample[2], sample[3]] }.to_h do |(function, file), own|
          place = Place.new(function: (function unless function == NAMELESS), file:)
          [place, own.sum { |sample| sample[1].to_i } / 1e9]
        end
      end
    end
  end
end
