# frozen_string_literal: true

module Railgauge
  module Importers
    # Reads Railgauge's own runs, to compare each variant with itself on another machine or kernel.
    class RunFolders
      TOOL = "Railgauge" #: String

      # @rbs @runs: Hash[String, Run]

      #: (Array[String]) -> void
      def initialize(paths)
        short = paths.map { |path| File.basename(File.expand_path(path)) }
        @runs = paths.each_with_index.to_h { |path, index| [(short.uniq == short) ? short.fetch(index) : path.chomp("/"), Store::RunFolder.new(path).read(lenient: true)] }
        empty, = @runs.find { |_, run| run.rounds.empty? }
        raise InputError, "#{empty} has no finished round" if empty
      end

      #: () -> Array[Observation]
      def observations
        alone = @runs.values.all? { |run| run.experiment.variants.one? }
        @runs.flat_map do |folder, run|
          run.rounds.map(&:workload).uniq.flat_map { |name| run.home_rounds_of(name) }.flat_map do |round|
            round.trials.map do |trial|
              Observation.new(
                name: alone ? folder : "#{folder}: #{trial.variant}", group: (trial.variant unless alone), workload: round.workload, readings: trial.readings,
                quantiles: Analysis::Distribution.sample(trial), user_seconds: trial.user_seconds, setup: run.pilot_of(round.workload)&.setups&.[](trial.variant)
              )
            end
          end
        end
      end

      # By name, as the first run that has each defines it.
      #: () -> Hash[String, Workload]
      def workloads
        @runs.values.reverse.flat_map { |run| run.experiment.workloads.map { |each| [each.name, each.with(primary: run.experiment.primary_of(each.name), mix_of: nil)] } }.to_h
      end

      #: () -> Array[Caveat]
      def caveats
        hosts = @runs.map { |folder, run| "#{folder} on #{(run.rounds.fetch(0).host_name ? run.rounds.fetch(0).host : run.plan.host).values_at("cpu", "kernel").compact.join(", ")}" }
        message = "These are separate runs (#{hosts.join("; ")}). Whatever else differed between those machines or moments is part of the result."
        differing = "The runs are not of the very same experiment, so they may have done different work." if @runs.values.map { |run| work(run) }.uniq.size > 1
        own = @runs.flat_map { |folder, run| Analysis::RunCaveats.of(run).map { |caveat| caveat.with(message: "In #{folder}: #{caveat.message}", variant: nil) } }
        {"separate_runs" => message, "experiments_differ" => differing}.compact.map { |code, text| Caveat.new(code:, message: text) } + own
      end

      private

      # Paths differ between machines, and mean nothing.
      #: (Run) -> untyped
      def work(run) = [run.experiment.workloads.map { |each| each.to_h.slice(:name, :kind, :builtin, :mode, :paths, :users, :rate, :actions) }, run.plan.fingerprints.select { |name, _| name.start_with?("the app of") }]
    end
  end
end
