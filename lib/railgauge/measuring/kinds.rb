# frozen_string_literal: true

module Railgauge
  module Measuring
    # The kinds of workload by name. Each has the public methods of Driver.
    module Kinds
      TABLE = {"app" => App::Driver, "script" => Script::Driver, "command" => Command::Driver}.freeze #: Hash[String, singleton(Driver)]
    end
  end
end
