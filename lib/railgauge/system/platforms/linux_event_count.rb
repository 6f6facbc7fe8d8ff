# frozen_string_literal: true

module Railgauge
  module System
    module Platforms
      # Has the kernel count one kind of event in some threads, and in those that they start, outside the kernel itself.
      class LinuxEventCount
        # The type and the number of an event, as perf_event_open(2) has them.
        INSTRUCTIONS = [0, 1].freeze #: Array[Integer]
        # That system call's number, by architecture.
        CALLS = {"x86_64" => 298, "aarch64" => 241}.freeze #: Hash[String, Integer]
        SETTINGS_BYTES = 64 #: Integer
        ANSWER_BYTES = 24 #: Integer
        # Each count comes with how long it was wanted, and how long the CPU had a counter free for it.
        WITH_TIMES = 0b11 #: Integer
        # The bits `inherit`, `exclude_kernel` and `exclude_hv`.
        OPTIONS = 0b110_0010 #: Integer
        ANY_CORE = -1 #: Integer
        NO_GROUP = -1 #: Integer
        CLOSE_ON_EXEC = 8 #: Integer
        # Of the time. A count that missed more would be a guess.
        LEAST_COVERED = 0.99 #: Float

        # @rbs @files: Array[IO]

        # Nil where the machine has no such counter, or this user may not read it.
        #: (Array[Integer], event: Array[Integer]) -> LinuxEventCount?
        def self.start(thread_ids, event:)
          count = new
          thread_ids.each { |id| count.add(id, event) }
          count
        rescue SystemCallError, NotImplementedError, KeyError
          count&.stop
          nil
        end

        #: () -> void
        def initialize
          @files = []
        end

        #: (Integer, Array[Integer]) -> void
        def add(thread_id, event)
          settings = [event.fetch(0), SETTINGS_BYTES, event.fetch(1), 0, 0, WITH_TIMES, OPTIONS, 0, 0].pack("L2Q7")
          address = Integer([settings].pack("P").unpack1("J"))
          call = CALLS.fetch(RUBY_PLATFORM[/\A[^-]+/].to_s)
          @files << IO.for_fd(SystemCall.make(call, address, thread_id, ANY_CORE, NO_GROUP, CLOSE_ON_EXEC), "rb")
        rescue Errno::ESRCH
          nil
        end

        # Gives the count. Nil if nothing was counted, as on a virtual machine that only pretends to.
        #: () -> Float?
        def stop
          rows = @files.map { |file| file.readpartial(ANSWER_BYTES).unpack("Q3").map { |number| Float(number.to_s) } }
          count, wanted, covered = [0, 1, 2].map { |place| rows.sum(0.0) { |row| row.fetch(place) } }
          count if count&.positive? && covered.to_f >= wanted.to_f * LEAST_COVERED
        ensure
          @files.each(&:close)
        end
      end
    end
  end
end
