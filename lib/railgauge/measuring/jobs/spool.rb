# frozen_string_literal: true

module Railgauge
  module Measuring
    module Jobs
      # The file to which a trial's processes add a line for each job. probe/railgauge_probe/jobs.rb writes it.
      class Spool
        attr_reader :path #: String

        # @rbs @file: File
        # @rbs @offset: Integer -- of the first line that has not been taken

        #: (String) -> void
        def initialize(path)
          @path = path
          @file = File.new(path, "w+b")
          @offset = 0
        end

        # The jobs since the last time, oldest first.
        #: () -> Array[Job]
        def take
          lines = untaken_lines
          jobs = jobs_in(lines)
          @offset += lines.sum(&:bytesize)
          jobs
        end

        # Those that `take` would give.
        #: () -> Array[Job]
        def waiting = jobs_in(untaken_lines)

        # Whether the trial has never enqueued one.
        #: () -> bool
        def empty? = @file.size.zero?

        #: () -> void
        def close = @file.close

        private

        # A line that is still being written is left for later.
        #: () -> Array[String]
        def untaken_lines
          unread_bytes = @file.size - @offset
          return [] if unread_bytes.zero?

          File.binread(path, unread_bytes, @offset).to_s.lines.select { |line| line.end_with?("\n") }
        end

        #: (Array[String]) -> Array[Job]
        def jobs_in(lines)
          offset = @offset
          lines.map do |line|
            job = read(line, offset)
            offset += line.bytesize
            job
          end
        end

        #: (String, Integer) -> Job
        def read(line, offset)
          label, name, queue, payload = System::Utf8.scrubbed(line.chomp).split("\t")
          Job.new(label: label.to_s, name: name.to_s, queue: queue.to_s, later: payload.nil?, offset:)
        end
      end
    end
  end
end
