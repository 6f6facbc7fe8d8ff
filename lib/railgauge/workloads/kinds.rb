# frozen_string_literal: true

module Railgauge
  module Workloads
    # The kinds of workload by name. Each has the public methods of Driver.
    module Kinds
      TABLE = {"app" => App, "script" => Script, "command" => Command}.freeze #: Hash[String, singleton(Driver)]
    end
  end
end
