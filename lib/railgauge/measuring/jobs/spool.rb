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

        # The jobs since the last time, oldest first. A line that is still being written is left for later.
        #: () -> Array[Job]
        def take
          unread_bytes = @file.size - @offset
          return [] if unread_bytes.zero?

          lines = File.binread(path, unread_bytes, @offset).to_s.lines
          lines.select { |line| line.end_with?("\n") }.map { |line| read(line) }
        end

        #: () -> void
        def close = @file.close

        private

        #: (String) -> Job
        def read(line)
          label, name, queue, payload = System::Utf8.scrubbed(line.chomp).split("\t")
          job = Job.new(label: label.to_s, name: name.to_s, queue: queue.to_s, later: payload.nil?, offset: @offset)
          @offset += line.bytesize
          job
        end
      end
    end
  end
end
