# frozen_string_literal: true

require "fileutils"
require "io/wait"
require "json"

module Railgauge
  module ProbeClient
    # The controller's end of the probe in one process tree: a folder of settings, events and named pipes.
    # It speaks in plain records, which Events and Questions turn into values.
    class Channel
      FOLDER = File.join(ROOT, "probe") #: String
      CHUNK_BYTES = 65_536 #: Integer
      ANSWER_SECONDS = 60.0 #: Float

      # @rbs @folder: String

      #: (String, ProbeSettings) -> void
      def initialize(folder, settings)
        @folder = folder
        System::Masking::Known.follow(folder, SecretFeed.new(path("secrets")))
        FileUtils.rm_rf(folder)
        FileUtils.mkdir_p(path("settings"))
        ["events", "secrets", LineLog::FILE].each { |name| File.write(path(name), "") }
        add(settings)
      end

      # A process that runs already sees only those that it reads anew.
      #: (ProbeSettings) -> void
      def add(settings) = settings.each_file { |name, text| File.binwrite(path("settings/#{name}"), text) }

      #: () -> Hash[String, String]
      def env = {"RAILGAUGE_PROBE" => @folder}

      # Ruby's arguments to load the probe.
      #: () -> Array[String]
      def loading_arguments = ["-r", File.join(FOLDER, "probe.rb")]

      # Ruby's arguments to run one of the probe's programs.
      #: (String) -> Array[String]
      def arguments(program) = [*loading_arguments, File.join(FOLDER, program)]

      # Those that its processes have given away so far.
      #: () -> Array[String]
      def secrets = SecretFeed.new(path("secrets")).take.to_a

      #: () -> Events
      def events = Events.new(self)

      # The announcements of one event, oldest first. A line that is still being written is left for later.
      #: (String, ?file: String) -> Array[Hash[String, untyped]]
      def records(event, file: "events")
        lines = File.binread(path(file)).lines
        whole_lines = lines.select { |line| line.end_with?("\n") }
        whole_lines.map { |line| parse(line) }.select { |record| record["event"] == event }
      end

      # One of a process's named pipes, opened so that neither end waits for the other.
      #: (Integer, String) -> File
      def pipe(pid, name) = File.new(path("#{pid}.#{name}"), "r+b")

      # Nil if the process is gone or does not answer in time.
      #: (Integer, String, ?timeout_seconds: Float) -> Hash[String, untyped]?
      def ask(pid, question, timeout_seconds: ANSWER_SECONDS)
        File.open(path("#{pid}.answers"), File::RDONLY | File::NONBLOCK) do |answers|
          File.open(path("#{pid}.questions"), File::WRONLY | File::NONBLOCK) { |pipe| pipe.syswrite("#{question}\n") }
          line = read_line(answers, deadline: System::Clock.now + timeout_seconds)
          parse(line) if line
        end
      rescue Errno::ENXIO, Errno::ENOENT, Errno::EPIPE
        nil
      end

      #: (Integer) -> bool
      def answers?(pid) = !ask(pid, "jit").nil?

      private

      #: (String) -> String
      def path(name) = File.join(@folder, name)

      #: (IO, deadline: Float) -> String?
      def read_line(pipe, deadline:)
        line = "".b
        until line.end_with?("\n")
          seconds_left = [deadline - System::Clock.now, 0.0].max
          return unless pipe.wait_readable(seconds_left)

          chunk = pipe.read_nonblock(CHUNK_BYTES, exception: false)
          return unless chunk

          line << chunk if chunk.is_a?(String)
        end
        line
      end

      #: (String) -> Hash[String, untyped]
      def parse(line)
        record = JSON.parse(System::Utf8.scrubbed(line))
        raise MeasureError, "the probe failed: #{record["probe_error"]}" if record.key?("probe_error")

        record.compact
      end
    end
  end
end
