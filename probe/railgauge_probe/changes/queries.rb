# frozen_string_literal: true

require_relative "own_files"
require_relative "../database/sent_queries"

module RailgaugeProbe
  module Changes
    # Counts queries by their shape and the app's line that sends them. No timed process loads it.
    module Queries
      LOCK = Mutex.new
      # By shape, file and line.
      COUNTS = Hash.new(0)
      # Of a longer shape, so many bytes are kept at each end.
      END_BYTES = 1000
      SENT = Database::SentQueries.new { |shape, _seconds| Work.watching { count(shape) } }

      # All since it was last asked. The first question starts the counting.
      def self.report
        SENT.watch
        counts = LOCK.synchronize { COUNTS.to_a.tap { COUNTS.clear } }
        {"queries" => counts.map(&:flatten)}
      end

      def self.count(shape)
        shape = "#{shape[0, END_BYTES]} ... #{shape[-END_BYTES, END_BYTES]}" if shape.size > 2 * END_BYTES
        frame = caller_locations.find { |location| file_of(location) }
        key = frame ? [shape, file_of(frame), frame.lineno] : [shape, nil, nil]
        LOCK.synchronize { COUNTS[key] += 1 }
      end

      def self.file_of(location)
        OwnFiles.name_of((location.absolute_path || location.path).to_s)
      end
    end
  end
end
