# frozen_string_literal: true

module Railgauge
  module Fence
    # What holds a program inside the fence: the kernel where it can, and otherwise the probe, at Ruby's level.
    module Guard
      KERNEL = "kernel" #: String
      PROBE = "probe" #: String
      # For a workload with `allow: all`.
      NONE = "none" #: String
      VARIABLE = "RAILGAUGE_FENCE" #: String

      # @rbs self.@kernel_problem: String?

      #: (Workload) -> String
      def self.for(workload)
        return NONE if workload.allows_all?

        kernel_problem ? PROBE : KERNEL
      end

      # Why the kernel cannot fence here. Nil if it can.
      #: () -> String?
      def self.kernel_problem
        return "#{VARIABLE} is #{PROBE}" if ENV[VARIABLE] == PROBE

        problem = @kernel_problem ||= try_kernel
        problem unless problem.empty?
      end

      # The check reads no setting, so any folder serves as its channel.
      #: () -> String
      def self.try_kernel
        outcome = System::Child.capture(Warden.own_command("check.rb", {"RAILGAUGE_PROBE" => Warden::FOLDER}))
        outcome.success ? outcome.output : "trying it failed: #{outcome.tail(1)}"
      end
      private_class_method :try_kernel
    end
  end
end
