# frozen_string_literal: true

module Railgauge
  module CLI
    # What `doctor` read of this machine, and the advice that follows from it. Nil is what the system does not show.
    class Checkup < Value
      MOST_STEAL = 0.02 #: Float

      defaults kernel_problem: nil

      attr_reader :host #: HostDescription
      attr_reader :governor #: String?
      attr_reader :turbo #: bool?
      # The share of time that the host gave to other machines.
      attr_reader :steal #: Float?
      attr_reader :pinning #: bool
      # By name, the library's path if it is installed.
      attr_reader :mallocs #: Hash[String, String?]
      attr_reader :sensitivity #: Analysis::Sensitivity
      # Why the kernel cannot fence here. Nil if it can.
      attr_reader :kernel_problem #: String?

      #: () -> String
      def guard = kernel_problem ? Fence::Guard::PROBE : Fence::Guard::KERNEL

      #: () -> String
      def guard_reason = kernel_problem || "Landlock and seccomp work here"

      #: () -> Array[String]
      def advice
        advice = [] #: Array[String]
        advice << "The `performance` governor keeps the clock steadier." if governor && governor != "performance"
        advice << "With turbo on, the clock follows the temperature." if turbo
        advice << "The host gives this machine's time to others; a dedicated one is steadier." if shared?
        advice << "Other programs were busy when this began." if busy?
        advice << "A CPU quota under 1 stops long actions and load. Give the container a whole CPU." if part_of_a_core?
        advice << "Install `taskset`, so that variants can share one core." unless pinning
        advice << "The probe cannot fence C extensions, or programs that are not Ruby." if kernel_problem
        advice
      end

      private

      #: () -> bool
      def shared? = steal.to_f > MOST_STEAL

      # The load is that of the whole machine, also in a container.
      #: () -> bool
      def busy? = host.load_average.to_f > (host.machine_cores || host.cores).to_f / 2

      #: () -> bool
      def part_of_a_core? = (host.cpu_quota || 1.0) < 1
    end
  end
end
