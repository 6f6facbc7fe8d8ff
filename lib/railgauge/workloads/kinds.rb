# frozen_string_literal: true

module Railgauge
  module Workloads
    # The kinds of workload by name. Each has the public methods of App.
    module Kinds
      TABLE = {"app" => App}.freeze #: Hash[String, singleton(App)]
    end
  end
end
