# frozen_string_literal: true

module RailgaugeProbe
  module Warden
    # Linux's system calls by name.
    module Syscalls
      # Each has its number on x86-64 and on ARM64, which lacks the older ones.
      NUMBERS = {
        prctl: [157, 167], seccomp: [317, 277], io_uring_setup: [425, 425],
        landlock_create_ruleset: [444, 444], landlock_add_rule: [445, 445], landlock_restrict_self: [446, 446],
        connect: [42, 203], sendto: [44, 206], sendmsg: [46, 211], sendmmsg: [307, 269],
        bind: [49, 200], listen: [50, 201], getxattr: [191, 8],
        open: [2], creat: [85], openat: [257, 56], openat2: [437, 437], truncate: [76, 45],
        stat: [4], lstat: [6], fstat: [5, 80], newfstatat: [262, 79], statx: [332, 291],
        access: [21], faccessat: [269, 48], faccessat2: [439, 439], readlink: [89], readlinkat: [267, 78],
        mkdir: [83], mkdirat: [258, 34], mknod: [133], mknodat: [259, 33], symlink: [88], symlinkat: [266, 36],
        rmdir: [84], unlink: [87], unlinkat: [263, 35], link: [86], linkat: [265, 37],
        rename: [82], renameat: [264, 38], renameat2: [316, 276],
        chmod: [90], fchmod: [91, 52], fchmodat: [268, 53], fchmodat2: [452, 452],
        chown: [92], lchown: [94], fchown: [93, 55], fchownat: [260, 54],
        utime: [132], utimes: [235], futimesat: [261], utimensat: [280, 88],
        setxattr: [188, 5], lsetxattr: [189, 6], fsetxattr: [190, 7], setxattrat: [463, 463],
        removexattr: [197, 14], lremovexattr: [198, 15], fremovexattr: [199, 16], removexattrat: [466, 466]
      }.freeze
      # Nil on any other system.
      COLUMN = [/\Ax86_64-linux(?!.*x32)/, /\Aaarch64-linux/].index { |platform| platform.match?(RUBY_PLATFORM) }
      # The kernel's own code for the architecture.
      AUDIT_ARCH = COLUMN && [0xC000003E, 0xC00000B7][COLUMN]
      # O_DIRECTORY
      OPENS_FOLDER = COLUMN && [0o200000, 0o40000][COLUMN]

      def self.known? = !COLUMN.nil?

      def self.number(name) = NUMBERS.fetch(name)[COLUMN]

      def self.name_of(number)
        @names ||= NUMBERS.keys.to_h { |name| [number(name), name] }
        @names.fetch(number)
      end

      # A string is passed as the address of its bytes.
      def self.call(name, *arguments)
        addresses = arguments.map { |argument| argument.is_a?(String) ? address_of(argument) : argument }
        syscall(number(name), *addresses)
      end

      def self.address_of(bytes) = [bytes].pack("P").unpack1("J")
    end
  end
end
