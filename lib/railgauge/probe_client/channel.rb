# frozen_string_literal: true

require "fileutils"
require "io/wait"
require "json"

module Railgauge
  module ProbeClient
    # The controller's end of the probe in one process tree: a folder of settings, events and named pipes.
    class Channel
      FOLDER = File.join(ROOT, "probe") #: String

      # @rbs @folder: String

      # Settings are strings, numbers, booleans or lists; nil leaves one out.
      #: (String, Hash[String, untyped]) -> void
      def initialize(folder, settings)
        @folder = folder
        FileUtils.rm_rf(folder)
        FileUtils.mkdir_p(File.join(folder, "settings"))
        File.write(File.join(folder, "events"), "")
        settings.compact.each { |name, value| File.binwrite(File.join(folder, "settings", name), Array(value).join("\0")) }
      end

      #: () -> Hash[String, String]
      def env = {"RAILGAUGE_PROBE" => @folder}

      # Ruby's arguments to run one of the probe's programs.
      #: (String) -> Array[String]
      def arguments(program) = ["-r", File.join(FOLDER, "probe.rb"), File.join(FOLDER, program)]

      #: (String) -> Array[Hash[String, untyped]]
      def events(name)
        lines = File.binread(File.join(@folder, "events")).lines.select { |line| line.end_with?("\n") }
        lines.map { |line| parse(line) }.select { |record| record["event"] == name }
      end

      # One of a process's named pipes, opened so that neither end waits for the other.
      #: (Integer, String) -> File
      def pipe(pid, name) = File.new(File.join(@folder, "#{pid}.#{name}"), "r+b")

      # The processes that have announced an event, oldest first.
      #: (String) -> Array[Integer]
      def pids(event) = events(event).map { |record| record.fetch("pid") }.uniq

      # Nil if the process is gone or does not answer in time.
      #: (Integer, String, ?timeout_seconds: Float) -> Hash[String, untyped]?
      def ask(pid, question, timeout_seconds: 60.0)
        File.open(File.join(@folder, "#{pid}.answers"), File::RDONLY | File::NONBLOCK) do |answers|
          File.open(File.join(@folder, "#{pid}.questions"), File::WRONLY | File::NONBLOCK) { |pipe| pipe.syswrite("#{question}\n") }
          line = read_line(answers, System::Clock.now + timeout_seconds)
          line && parse(line)
        end
      rescue Errno::ENXIO, Errno::ENOENT, Errno::EPIPE
        nil
      end

      private

      #: (IO, Float) -> String?
      def read_line(pipe, deadline)
        line = "".b
        until line.end_with?("\n")
          return unless pipe.wait_readable([deadline - System::Clock.now, 0.0].max)

          chunk = pipe.read_nonblock(65_536, exception: false)
          return unless chunk

          line << chunk if chunk.is_a?(String)
        end
        line
      end

      #: (String) -> Hash[String, untyped]
      def parse(line)
        record = JSON.parse(line.force_encoding("UTF-8").scrub)
        raise MeasureError, "the probe failed: #{record["probe_error"]}" if record.key?("probe_error")

        record.compact
      end
    end
  end
end
