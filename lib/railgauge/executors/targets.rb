# frozen_string_literal: true

module Railgauge
  module Executors
    # The values of `--on`. Each is an executor with the methods of Dispatcher::_Executor.
    module Targets
      # @rbs!
      #   interface _ExecutorClass
      #     # It is given what follows `://`.
      #     def new: (String, notify: notify, send_keys: bool) -> Dispatcher::_Executor
      #   end

      TABLE = {"slurm" => Slurm, "ssh" => Ssh}.freeze #: Hash[String, _ExecutorClass]
      EXAMPLE = "write it like `--on ssh://one,user@two:2222`" #: String

      #: (String, notify: notify, ?send_keys: bool) -> Dispatcher::_Executor
      def self.for(text, notify:, send_keys: false)
        scheme, _, address = text.strip.partition("://")
        executor_class = TABLE[scheme.downcase]
        return executor_class.new(address, notify:, send_keys:) if executor_class

        raise InputError.new("--on must be `slurm` or `ssh://HOST,HOST`, not #{Config::Wording.quote(text)}",
          hint: EXAMPLE)
      end
    end
  end
end
