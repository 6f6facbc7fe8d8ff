# frozen_string_literal: true

module RailgaugeProbe
  module Warden
    # Has the kernel pass some system calls to the warden: those that Landlock cannot judge, and in untimed runs all
    # that write, since Landlock does not tell what it refuses. All others cost nothing that can be measured.
    module Seccomp
      # The instructions of classic BPF.
      LOAD = 0x20
      JUMP_IF_EQUAL = 0x15
      JUMP_IF_AT_LEAST = 0x35
      JUMP_IF_ANY_BIT = 0x45
      RETURN = 0x06

      ALLOW = [RETURN, 0, 0, 0x7FFF0000].freeze
      PASS_ON = [RETURN, 0, 0, 0x7FC00000].freeze
      NO_SUCH_CALL = [RETURN, 0, 0, 0x00050000 | Errno::ENOSYS::Errno].freeze

      # Places in what the filter is shown of a call.
      NUMBER = 0
      ARCHITECTURE = 4
      ARGUMENTS = 16
      # From here on are the numbers of x86's other convention, x32.
      FOREIGN_NUMBERS = 0x40000000

      # The room that glibc's `realpath` offers for a link's target.
      REALPATH_BYTES = 1023

      SET_FILTER = 1
      # Leave the CPU's speculation as it is, give a listener, and let no signal break a call that it has taken up.
      FLAGS = (1 << 2) | (1 << 3) | (1 << 5)

      # `reads` are more calls to pass on, for the warden to note.
      def self.listen(all_writes:, reads: [])
        instructions = filter(all_writes:, reads:)
        code = instructions.map { |instruction| instruction.pack("SCCL") }.join
        program = [instructions.size, Syscalls.address_of(code)].pack("Sx6J")
        IO.new(Syscalls.call(:seccomp, SET_FILTER, FLAGS, program))
      end

      # What a program does through io_uring is seen by no filter. Libraries that use it fall back to plain calls.
      def self.filter(all_writes:, reads:)
        passed = Connections::CALLS + (all_writes ? Writes::CALLS.keys : Writes::UNSEEN_BY_LANDLOCK)
        [
          [LOAD, 0, 0, ARCHITECTURE], [JUMP_IF_EQUAL, 1, 0, Syscalls::AUDIT_ARCH], NO_SUCH_CALL,
          [LOAD, 0, 0, NUMBER], [JUMP_IF_AT_LEAST, 0, 1, FOREIGN_NUMBERS], NO_SUCH_CALL,
          *on_call(:io_uring_setup, [NO_SUCH_CALL]),
          *reads.flat_map { |name| on_call(name, decision_for_read(name)) },
          *passed.flat_map { |name| on_call(name, decision_for(name)) },
          ALLOW
        ]
      end

      def self.on_call(name, decision)
        number = Syscalls.number(name)
        number ? [[JUMP_IF_EQUAL, 0, decision.size, number], *decision] : []
      end

      def self.decision_for(name)
        case name
        when :open then if_opened_to_write(1)
        when :openat then if_opened_to_write(2)
        when :sendto then if_not_null(4)
        else [PASS_ON]
        end
      end

      def self.decision_for_read(name)
        case name
        when :open then unless_ruby_searches(1)
        when :openat then unless_ruby_searches(2)
        when :readlink then unless_in_realpath(2)
        when :readlinkat then unless_in_realpath(3)
        else [PASS_ON]
        end
      end

      # For each `require`, Ruby tries a hundred files with O_NONBLOCK, which would take seconds to pass on. The one
      # that it finds is seen by its `fstat`.
      def self.unless_ruby_searches(argument)
        [
          [LOAD, 0, 0, ARGUMENTS + 8 * argument],
          [JUMP_IF_ANY_BIT, 1, 0, Writes::WRITING_FLAGS | Syscalls::OPENS_FOLDER],
          [JUMP_IF_ANY_BIT, 1, 0, File::NONBLOCK],
          PASS_ON, ALLOW
        ]
      end

      # The same goes for each folder on the way to a file that Ruby loads. probe/railgauge_probe/named_paths.rb makes
      # up for both.
      def self.unless_in_realpath(argument)
        [[LOAD, 0, 0, ARGUMENTS + 8 * argument], [JUMP_IF_EQUAL, 1, 0, REALPATH_BYTES], PASS_ON, ALLOW]
      end

      def self.if_opened_to_write(argument)
        [[LOAD, 0, 0, ARGUMENTS + 8 * argument], [JUMP_IF_ANY_BIT, 0, 1, Writes::WRITING_FLAGS], PASS_ON, ALLOW]
      end

      # An argument is loaded in two halves.
      def self.if_not_null(argument)
        low_half = ARGUMENTS + 8 * argument
        [
          [LOAD, 0, 0, low_half], [JUMP_IF_EQUAL, 0, 2, 0],
          [LOAD, 0, 0, low_half + 4], [JUMP_IF_EQUAL, 1, 0, 0],
          PASS_ON, ALLOW
        ]
      end
      private_class_method :filter, :on_call, :decision_for, :decision_for_read, :unless_ruby_searches
      private_class_method :unless_in_realpath, :if_opened_to_write, :if_not_null
    end
  end
end
