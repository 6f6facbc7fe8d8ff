# frozen_string_literal: true

module Railgauge
  module Config
    module Databases
      # Reads `database_latency`, into seconds.
      module LatencyReader
        # A sleep cannot be much shorter, and a round trip to the far side of the earth is not so long.
        RANGE_SECONDS = (1 / 10_000r)..(1 / 2r) #: Range[Rational]
        HINT = "write it like `1ms` or `200us`, or `0` for none" #: String

        #: (Field) -> Float
        def self.read(field)
          quantity = Quantity.parse(field.word)
          seconds = quantity&.seconds
          return 0.0 if seconds&.zero?

          refuse_bare(field) if quantity&.bare?
          return seconds.to_f if seconds && RANGE_SECONDS.cover?(seconds)

          field.expected("a time from 0.1ms to 500ms", hint: HINT)
        end

        # Other keys take a bare number for seconds, which nobody means here.
        #: (Field) -> bot
        def self.refuse_bare(field) = field.refuse("#{field.label} `#{field.word}` has no unit", hint: HINT)
        private_class_method :refuse_bare
      end
    end
  end
end
