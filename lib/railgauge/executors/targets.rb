# frozen_string_literal: true

module Railgauge
  module Executors
    # The values of `--on`. Each is an executor with the methods of Dispatcher::_Executor.
    module Targets
      TABLE = {"slurm" => Slurm, "ssh" => Ssh}.freeze #: Hash[String, untyped]

      #: (String, notify: notify) -> Dispatcher::_Executor
      def self.for(text, notify:)
        kind, _, rest = text.strip.partition("://")
        type = TABLE[kind.downcase] or raise InputError.new("--on must be `slurm` or `ssh://HOST,HOST`, not #{Config::Wording.quote(text)}", hint: "write it like `--on ssh://one,user@two:2222`")
        type.new(rest, notify:)
      end
    end
  end
end
