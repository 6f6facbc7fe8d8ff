# frozen_string_literal: true

# Tries all that the kernel's fence needs, and prints what is missing. It prints nothing if the fence can be put up.
require_relative "../railgauge_probe/settings"
require_relative "../railgauge_probe/fence/write_rules"
%w[syscalls landlock seccomp writes connections].each { |part| require_relative part }

module RailgaugeProbe
  module Warden
    # Each step raises if the system lacks it.
    module Check
      def self.call
        return "the kernel's fence needs Linux on x86-64 or ARM64" unless Syscalls.known?

        problem("this system lacks Landlock of Linux 5.19 or later") { check_landlock } ||
          problem("this system lets no parent read a child's memory") { check_memory } ||
          problem("this system lets no seccomp filter have a listener") { Seccomp.listen(all_writes: false) }
      end

      def self.problem(words)
        yield
        nil
      rescue SystemCallError, NotImplementedError
        words
      end

      def self.check_landlock
        raise NotImplementedError if Landlock.version < Landlock::LEAST_VERSION

        Landlock.new(["/"]).restrict(also: [])
      end

      def self.check_memory
        IO.popen(["/bin/sh"], "w") { |child| File.open("/proc/#{child.pid}/mem").close }
      end
    end
  end
end

print RailgaugeProbe::Warden::Check.call
