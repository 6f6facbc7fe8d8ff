# frozen_string_literal: true

module Railgauge
  module System
    module Platforms
      # Has the kernel note the first time that any process opens each of some files, through inotify.
      class LinuxOpens
        # By processor, the numbers of inotify_init1(2) and inotify_add_watch(2). Ruby has no method for either.
        SYSTEM_CALLS = {
          "x86_64" => [294, 254], "aarch64" => [26, 27], "riscv64" => [26, 27]
        }.freeze #: Hash[String, [Integer, Integer]]
        CLOSE_ON_EXEC = 0x80000 #: Integer
        # IN_OPEN and IN_ONESHOT.
        FIRST_OPEN = 0x80000020 #: Integer
        # An event of a plain file has four numbers and no name. The first is its watch.
        EVENT = "lx12" #: String
        EVENT_BYTES = 16 #: Integer
        QUEUE_OVERFLOW = -1 #: Integer

        # @rbs @files: Array[String]
        # @rbs @queue: IO?
        # @rbs @watches: Hash[String, Integer] -- by file

        #: (Array[String]) -> void
        def initialize(files)
          @files = files
          @watches = {}
        end

        # The files that were opened, or removed, while the block ran. Nil if the kernel would not tell.
        #: () { () -> void } -> Array[String]?
        def during
          watching = @files.any? && start
          yield
          opened_files if watching
        ensure
          @queue&.close
        end

        private

        # False where a sandbox forbids it, or the user's watches have run out.
        #: () -> bool
        def start
          make_queue, add_watch = SYSTEM_CALLS[RUBY_PLATFORM[/\A[^-]+/].to_s]
          return false unless make_queue && add_watch

          descriptor = SystemCall.make(make_queue, CLOSE_ON_EXEC)
          @queue = IO.new(descriptor, "rb")
          @watches = @files.to_h { |file| [file, SystemCall.make(add_watch, descriptor, file.dup, FIRST_OPEN)] }
          true
        rescue SystemCallError, NotImplementedError
          false
        end

        #: () -> Array[String]?
        def opened_files
          events = queued_bytes
          fired = events.unpack(EVENT * (events.bytesize / EVENT_BYTES)).tally
          return if fired.key?(QUEUE_OVERFLOW)

          @files.select { |file| fired.key?(@watches.fetch(file)) }
        end

        #: () -> String
        def queued_bytes
          bytes = "".b
          loop do
            chunk = @queue&.read_nonblock(1024 * EVENT_BYTES, exception: false)
            break unless chunk.is_a?(String)

            bytes << chunk
          end
          bytes
        end
      end
    end
  end
end
