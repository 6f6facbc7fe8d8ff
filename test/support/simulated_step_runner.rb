# frozen_string_literal: true

module Railgauge
  # Stands in for Search::StepRunner: the real looks and stopping, over made-up readings and a made-up clock.
  class SimulatedStepRunner
    attr_reader :now, :step_names, :experiments
    # What the app's config/puma.rb would say.
    attr_accessor :puma_sizes
    # Takes a variant, and gives the body that it answers with.
    attr_writer :body
    # Takes a variant, and gives the code of a caveat that undermines its readings, or nil.
    attr_writer :doubt
    # Takes a step's variants, and gives how long their pilot takes.
    attr_writer :pilot_seconds
    # Whether the app's actions mostly wait.
    attr_writer :waits

    # The block gives a variant's true readings, or raises. Under "actions" it may give each action's time, and under
    # "diagnostics" the trial's.
    def initialize(random, noise: 0.01, &truth)
      @random = random
      @noise = noise
      @truth = truth
      @now = 0.0
      @waits = false
      @body = @doubt = proc {}
      @pilot_seconds = proc { 0.0 }
      @step_names = []
      @experiments = []
    end

    def possible?(_workload, _variant) = true

    def configured_server(_workload, _variant) = puma_sizes

    # By name, what a search has saved beside its runs.
    def files = @files ||= {}

    def keep(name, content) = name.tap { files[name] = content }

    def discard(pattern) = files.delete_if { |path, _content| File.fnmatch?(pattern, path) }

    def settled(_workload, variants) = variants

    def run(step_name, experiment, budget_seconds: nil, aim: Aim::SIZE)
      step_names << step_name
      experiments << experiment
      workload = experiment.workloads.first.name
      budget = Running::TimeBudget.new(budget_seconds, clock: self)
      run = Run.new(plan: plan_of(experiment, aim), pilots: [pilot_of(experiment, workload)])
      until Analysis::Stopping.new(run).done?(workload) || budget.affordable(run, [workload]).empty?
        run = run.with(rounds: [*run.rounds, next_round(run, workload)])
      end
      Running::OutOfTime.new(run, budget).run_with_caveats
    end

    private

    def plan_of(experiment, aim)
      looks = Store::Planning.looks_for(experiment, every_round: aim.every_round)
      Plan.new(experiment:, looks: looks.rounds, level: looks.level, awaits_guards: true, gate: aim.gate)
    end

    def pilot_of(experiment, workload)
      seconds = @pilot_seconds.call(experiment.variants)
      @now += seconds
      caveats = experiment.variants.filter_map { |variant| caveat_on(variant) }
      differences = experiment.candidates.filter_map { |variant| difference_of(variant, experiment.baseline, workload) }
      pilot = Runs.pilot(workload, []).with(work_checked: true, guard: "kernel", waits: @waits)
      setups = experiment.variants.to_h do |variant|
        [variant.name, {"server" => {"workers" => variant.server.workers, "threads" => variant.server.threads}}]
      end
      pilot = pilot.with(setups:) if experiment.workloads.first.mode_traits.finds_rate
      pilot.with(seconds:, caveats:, differences:)
    end

    def caveat_on(variant)
      code = @doubt.call(variant)
      Caveat.new(code:, message: "Mend #{code}.", variant: variant.name, undermines: true, clause: "of #{code}") if code
    end

    def difference_of(variant, baseline, workload)
      before, after = [baseline, variant].map(&@body)
      return if before == after

      Difference.new(workload:, variant: variant.name, action: "index", kind: "body", sample: "- #{before}\n+ #{after}")
    end

    # Each trial takes one second.
    def next_round(run, workload)
      variants = run.experiment.variants
      @now += variants.size
      trials = variants.map { |variant| trial_of(variant) }
      limit = run.experiment.workloads.first.p99_seconds
      trials = trials.map { |trial| CapacityTrials.of(trial, limit:) } if limit
      Round.new(workload:, number: run.rounds.size + 1, trials:, phases: {"timed" => variants.size.to_f})
    end

    def trial_of(variant)
      truth = @truth.call(variant)
      actions = truth.fetch("actions", {}).transform_values { |time| {"time" => noisy(time)} }
      readings = truth.except("actions", "diagnostics").transform_values { |value| noisy(value) }
      diagnostics = truth.fetch("diagnostics", {})
      Trial.new(variant: variant.name, proofs: [{"jit" => "off"}], readings:, actions:, diagnostics:)
    end

    def noisy(value) = value * Math.exp(Runs.normal(@random) * @noise)
  end
end
