# frozen_string_literal: true

module Railgauge
  module CLI
    # What `doctor` read of this machine, and the advice that follows from it. Nil is what the system does not show.
    class Checkup < Value
      MOST_STEAL = 0.02 #: Float

      attr_reader :host #: HostDescription
      attr_reader :governor #: String?
      attr_reader :turbo #: bool?
      # The share of time that the host gave to other machines.
      attr_reader :steal #: Float?
      attr_reader :pinning #: bool
      # By name, the library's path if it is installed.
      attr_reader :mallocs #: Hash[String, String?]
      attr_reader :sensitivity #: Analysis::Sensitivity

      #: () -> Array[String]
      def advice
        advice = [] #: Array[String]
        advice << "The `performance` governor keeps the clock steadier." if governor && governor != "performance"
        advice << "With turbo on, the clock follows the temperature." if turbo
        advice << "The host gives this machine's time to others; a dedicated one is steadier." if shared?
        advice << "Other programs were busy when this began." if busy?
        advice << "Install `taskset`, so that variants can share one core." unless pinning
        advice
      end

      private

      #: () -> bool
      def shared? = steal.to_f > MOST_STEAL

      #: () -> bool
      def busy? = host.load_average.to_f > host.cores.to_f / 2
    end
  end
end
