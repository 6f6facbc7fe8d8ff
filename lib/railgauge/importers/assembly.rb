# frozen_string_literal: true

module Railgauge
  module Importers
    # Makes a run of observations. Its rounds are only rows: the Nth run of every variant, which were not measured together.
    class Assembly
      MAX_VARIANTS = 64 #: Integer
      MAX_WORKLOADS = 256 #: Integer
      MAX_RUNS = 20_000 #: Integer
      PRIMARY = %w[throughput time startup].freeze #: Array[String]

      # @rbs @observations: Array[Observation]
      # @rbs @by_workload: Hash[String, Hash[String, Array[Observation]]]

      # Numbers within names count as numbers, so that 2.9 comes before 2.10.
      #: (String) -> Array[untyped]
      def self.natural(name) = [name.scan(/\d+|\D+/).map { |part| part.to_s.match?(/\A\d/) ? [0, part.to_s.to_i, ""] : [1, 0, part.to_s.downcase] }, name]

      # `name` is for observations with no workload.
      #: (Array[Observation], name: String) -> void
      def initialize(observations, name:)
        @observations = observations
        @by_workload = observations.group_by { |each| each.workload || name }.transform_values { |own| own.group_by(&:name) }
        counts = {"variants" => [observations.uniq(&:name).size, MAX_VARIANTS], "workloads" => [@by_workload.size, MAX_WORKLOADS], "runs of one variant" => [rows.values.max.to_i, MAX_RUNS]}
        counts.each { |what, (count, most)| raise InputError.new("that makes #{count} #{what}, and the most is #{most}", hint: "import fewer, or group them with --by") if count.to_i > most.to_i }
      end

      # The block gives the workload of a name.
      #: (name: String, tool: String, caveats: Array[Caveat]) { (String) -> Workload } -> Run
      def run(name:, tool:, caveats:)
        workloads = @by_workload.keys.map { |each| with_primary(yield(each)) }
        experiment = Experiment.new(name:, workloads:, variants:, exact_rounds: true, max_rounds: rows.values.max)
        level = Stats::Looks.for(max_rounds: 2, exact: true, comparisons: experiment.primary_comparison_count).level
        plan = Plan.new(experiment:, looks: rows.values.uniq.sort, level:, imported_from: tool, finished: @by_workload.keys, caveats: [*unpaired(experiment), *single_processes, *caveats])
        Run.new(plan:, pilots: @by_workload.map { |each, pools| pilot(each, pools) }, rounds: @by_workload.flat_map { |each, pools| rounds(each, pools) })
      end

      private

      #: () -> Hash[String, Integer]
      def rows = @by_workload.transform_values { |pools| pools.values.map(&:size).max.to_i }

      #: () -> Array[Variant]
      def variants
        sorted = @observations.uniq(&:name).sort_by { |each| Assembly.natural(each.name) }
        sorted.map { |each| Variant.new(name: each.name, baseline: each.group && sorted.find { |other| other.group == each.group }&.name) }
      end

      #: (Workload) -> Workload
      def with_primary(workload)
        read = @by_workload.fetch(workload.name).values.flatten.flat_map { |each| each.readings.keys }.uniq
        workload.with(primary: workload.primary || ((PRIMARY & read) | read).first(1))
      end

      #: (String, Hash[String, Array[Observation]]) -> Pilot
      def pilot(workload, pools) = Pilot.new(workload:, schedule: "isolated", actions: 0, warmup: 0, setups: pools.transform_values { |pool| pool.fetch(0).setup }.compact.reject { |_, setup| setup.empty? })

      #: (String, Hash[String, Array[Observation]]) -> Array[Round]
      def rounds(workload, pools)
        Array.new(rows.fetch(workload)) do |index|
          trials = pools.values.filter_map { |pool| pool[index] }.map { |each| Trial.new(variant: each.name, **each.to_h.slice(:readings, :quantiles, :user_seconds)) }
          Round.new(workload:, number: index + 1, trials:)
        end
      end

      #: (Experiment) -> Array[Caveat]
      def unpaired(experiment)
        message = "These runs were not taken in turns, so the intervals are unpaired, and any drift of the machine between variants passes for a difference."
        experiment.candidates.empty? ? [] : [Caveat.new(code: "unpaired", message:)]
      end

      #: () -> Array[Caveat]
      def single_processes
        names = @by_workload.values.flat_map { |pools| pools.select { |_, pool| pool.one? }.keys }.uniq
        message = "There is only one process of #{names.first(6).join(", ")}. Identical processes differ, so that is described, but gets no verdict. Import several runs of each."
        names.empty? ? [] : [Caveat.new(code: "single_process", message:)]
      end
    end
  end
end
