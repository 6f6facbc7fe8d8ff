# frozen_string_literal: true

module Railgauge
  module ProbeClient
    # What the probe has written down of the changed files, in all the processes of some programs.
    class LineLog
      FILE = "lines" #: String

      # @rbs @channels: Array[Channel]

      #: (Array[Channel]) -> void
      def initialize(channels)
        @channels = channels
      end

      # By the path of each file that was compiled. Nil if their Ruby cannot tell.
      #: () -> Hash[String, Work::Changes::Marks]?
      def marks
        return if records("tracing").empty?

        started = lines_by_file("line")
        called = lines_by_file("call")
        records("compiled").group_by { |record| record.fetch("file").to_s }.to_h do |file, own|
          units = own.map { |record| Work::Changes::Marks::Unit.from_stored(record) }.uniq
          [file, Work::Changes::Marks.new(units:, started: started[file].to_a, called: called[file].to_a)]
        end
      end

      private

      #: (String) -> Hash[String, Array[Integer]]
      def lines_by_file(event)
        by_file = records(event).group_by { |record| record.fetch("file").to_s }
        by_file.transform_values { |own| own.map { |record| Integer(record.fetch("line")) }.uniq }
      end

      #: (String) -> Array[Hash[String, untyped]]
      def records(event) = @channels.flat_map { |channel| channel.records(event, file: FILE) }
    end
  end
end
