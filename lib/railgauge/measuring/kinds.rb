# frozen_string_literal: true

module Railgauge
  module Measuring
    # The driver of each kind of workload, by its name in WorkloadKind::TABLE.
    module Kinds
      # Those with a _Launcher, whose programs stay up and so can be told when to start recording.
      RECORDABLE = {"app" => App::Driver, "script" => Script::Driver}.freeze #: Hash[String, _RecordableDriverClass]
      TABLE = {**RECORDABLE, "command" => Command::Driver}.freeze #: Hash[String, _DriverClass]

      # The experiment with every workload that stands for several replaced by those.
      #: (Experiment, notify: notify) -> Experiment
      def self.expand(experiment, notify:)
        workloads = experiment.workloads.flat_map do |workload|
          TABLE.fetch(workload.kind).expand(workload, experiment, notify:)
        end
        experiment.with(workloads:)
      end
    end
  end
end
