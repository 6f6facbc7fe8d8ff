# frozen_string_literal: true

module Railgauge
  module Running
    # Makes the workload "NAME under load", which repeats a workload with all its users at once.
    class UnderLoad
      SUFFIX = " under load" #: String
      METRIC = LoadChoice::MODE.primary #: String
      # It is a guard: it looks for what the load brings out, and need not settle small changes again.
      MARGIN = Analysis::Verdicts::Guard::WIDE_MARGIN #: Float

      # @rbs @written: Experiment

      #: (Experiment) -> void
      def initialize(written)
        @written = written
      end

      #: (String) -> String
      def name_of(name) = Config::Name.free(name + SUFFIX, @written.workloads.map(&:name))

      # The written experiment or a stored one, with a twin for each of these workloads.
      #: (Experiment, Array[String]) -> Experiment
      def added_to(experiment, names)
        return experiment if names.empty?

        twins = names.filter_map { |name| experiment.workload(name) }.map { |workload| twin_of(workload) }
        experiment.with(workloads: experiment.workloads + twins, margins: margins_of(experiment))
      end

      # The written experiment with only the twin of this workload.
      #: (String) -> Experiment
      def alone(name)
        both = added_to(@written, [name])
        both.with(workloads: [both.workloads.fetch(-1).with(primary: nil)], primary: [METRIC])
      end

      private

      # It keeps its users, since the scenario may have accounts for no more.
      #: (Workload) -> Workload
      def twin_of(workload)
        mix_of = workload.mix_of
        LoadChoice.concurrent(workload).with(
          name: name_of(workload.name), load_of: workload.name, primary: [METRIC], mix_of: mix_of && mix_of + SUFFIX
        )
      end

      # A margin holds for all workloads, so one that the user named or relies on stays.
      #: (Experiment) -> Hash[String, Float]
      def margins_of(experiment)
        return experiment.margins if @written.workloads.any? { |workload| workload.readable.include?(METRIC) }

        {METRIC => [MARGIN, experiment.margin].max.to_f}.merge(experiment.margins)
      end
    end
  end
end
