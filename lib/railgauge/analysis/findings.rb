# frozen_string_literal: true

module Railgauge
  module Analysis
    # All that can be said of a run, finished or not. Reports lay this out and work nothing out themselves.
    class Findings < Value
      attr_reader :run #: Run
      attr_reader :complete #: bool
      attr_reader :workloads #: Array[Summary]
      attr_reader :comparisons #: Array[Comparison]
      attr_reader :descriptions #: Array[Description]
      attr_reader :actions #: Array[ActionFigures]
      attr_reader :agreements #: Array[Agreement]
      attr_reader :geomeans #: Array[Geomean]
      attr_reader :growth #: Array[Growth]
      attr_reader :caveats #: Array[Caveat]

      #: (Run) -> Findings
      def self.of(run)
        workloads = run.experiment.workloads.map { |workload| Summary.of(run, workload) }.freeze
        comparisons = workloads.flat_map { |workload| Comparisons.new(run, workload.name).all }.freeze
        agreements = Agreement.all(run.experiment, comparisons).freeze
        new(
          run:, workloads:, comparisons:, agreements:, complete: workloads.all?(&:complete), geomeans: Geomean.all(run).freeze, growth: Growth.all(run).freeze,
          caveats: (RunCaveats.of(run) + agreements.filter_map(&:caveat)).freeze,
          actions: workloads.flat_map { |workload| ActionFigures.all(run, workload.name) }.freeze,
          descriptions: workloads.flat_map { |workload| Description.all(run, workload.name) }.freeze
        )
      end

      # What holds for the whole machine is noted by every workload, and needs saying once.
      #: () -> Array[String]
      def caveat_messages = caveats.map(&:message).uniq

      # Where a run was spread: each host's name and description, with its count of "rounds".
      #: () -> Array[Hash[String, untyped]]
      def hosts = run.rounds.select(&:host_name).group_by(&:host_name).values.map { |own| own.fetch(0).host.merge("rounds" => own.size) }.sort_by { |host| host["name"] }

      #: (String, String) -> Array[Comparison]
      def comparisons_of(workload, variant) = comparisons.select { |each| each.workload == workload && each.variant == variant }

      # The mean over rounds of each counter of the GC and the JIT.
      #: (String, String) -> Hash[String, Float]
      def counters_of(workload, variant)
        all = run.home_rounds_of(workload).filter_map { |round| round.trial(variant)&.counters }
        all.flat_map(&:keys).uniq.to_h { |name| [name, Stats::Descriptive.mean(all.filter_map { |counters| counters[name] })] }
      end

      #: (String, String) -> Array[Description]
      def descriptions_of(workload, variant) = descriptions.select { |each| each.workload == workload && each.variant == variant }
    end
  end
end
