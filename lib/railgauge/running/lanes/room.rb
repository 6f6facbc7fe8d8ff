# frozen_string_literal: true

module Railgauge
  module Running
    module Lanes
      # How many rounds this machine has room for at once, and on which cores.
      class Room
        VARIABLE = "RAILGAUGE_ROUNDS_AT_ONCE" #: String
        # As many as have been measured to leave each other's ratios alone.
        USUAL_MOST = 2 #: Integer
        # The rounds may take this much of the free memory.
        MEMORY_SHARE = 0.5 #: Float

        # @rbs @given: Integer?

        #: (?String?) -> void
        def initialize(text = ENV[VARIABLE])
          @given = count_in(text.to_s.scrub.strip)
        end

        #: () -> bool
        def several? = most > 1 && System::Pinning.available?

        # The cores of each lane. Whatever else wakes up on the machine would interrupt a turn, so one idle core is
        # left to it, unless the user has said how many rounds the machine can take.
        #: (Array[DueRound]) -> Array[Array[Integer]]
        def lanes_for(dues)
          cores = System::Cores.alike
          return [] if cores.size < (@given ? 2 : 3)

          cores = System::Cores.idle_among(cores).drop(1) unless @given
          cores = System::Cores.within_quota(cores)
          count = [most, dues.size, cores.size, count_in_memory(dues)].min.to_i
          return [] if count < 2

          cores.each_slice(cores.size / count).first(count).map(&:flatten)
        end

        private

        #: () -> Integer
        def most = @given || USUAL_MOST

        #: (String) -> Integer?
        def count_in(text)
          return if text.empty?
          return text.to_i if text.match?(/\A0*[1-9]\d*\z/)

          raise InputError.new("#{VARIABLE} must be a whole number, 1 or more", hint: "1 runs one round at a time")
        end

        # The largest may come together.
        #: (Array[DueRound]) -> Integer
        def count_in_memory(dues)
          left_bytes = System::Host.available_memory_bytes.to_i * MEMORY_SHARE
          largest_first = dues.map { |due| due.peak_bytes || Float::INFINITY }.sort.reverse
          largest_first.take_while { |bytes| (left_bytes -= bytes) >= 0 }.size
        end
      end
    end
  end
end
