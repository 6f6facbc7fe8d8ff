# frozen_string_literal: true

module Railgauge
  module ProfileRuns
    # Profiles one variant of a workload. Each recorder gets a trial of its own, beside a plain twin that shows how much it slows the work.
    class Profiler
      MOST_WATCHED_ACTIONS = 100 #: Integer
      HEADROOM_ROUNDS = 4 #: Integer

      # @rbs @experiment: Experiment
      # @rbs @workload: Workload
      # @rbs @variant: Variant
      # @rbs @options: Options
      # @rbs @notify: notify

      #: (Experiment, Workload, Variant, options: Options, notify: notify) -> void
      def initialize(experiment, workload, variant, options:, notify:)
        @experiment = experiment
        @workload = workload
        @variant = variant
        @options = options
        @notify = notify
      end

      #: () -> Profiles::Profile
      def call
        profile, pilot = ProfiledPair.open(@experiment, @workload, [@variant, @variant.with(name: "#{@variant.name} (plain)")], options: @options, notify: @notify) do |studio|
          [profiled(studio), studio.pilot]
        end
        with_headroom(profile, pilot)
      end

      private

      #: (ProfiledPair) -> Profiles::Profile
      def profiled(studio)
        trials = ["time", "memory", *(@options.calls ? ["calls"] : [])].to_h do |kind|
          @notify.call("Profiling #{Profiles::Wording::RECORDERS.fetch(kind)}")
          [kind, studio.record([kind, "none"], round: 1)]
        end.compact
        profile = Reading.new(studio.slots.fetch(0), trials.transform_values { |pair| pair.fetch(0) }, count: studio.count, options: @options).profile
        slowdowns = trials.transform_values { |pair| pair.map { |raws| raws.sum(0.0) { |raw| raw["seconds"].to_f } }.reduce(:/) }
        profile.with(slowdowns:, findings: findings(studio, profile), caveats: studio.caveats + profile.caveats)
      end

      #: (ProfiledPair, Profiles::Profile) -> Array[Profiles::Finding]
      def findings(studio, profile)
        count = [studio.count, MOST_WATCHED_ACTIONS].min.to_i
        raws = (studio.record(["evidence"], round: 1, count:)&.first unless @options.boot).to_a
        root = "#{File.realpath(studio.slots.fetch(0).stage.root)}/"
        notes = raws.flat_map { |raw| raw.fetch("notes", []) }.group_by { |note| note.first(4) }.map do |(code, what, file, line), same|
          [code, what, file.delete_prefix(root), line, *same.map { |note| note.drop(4) }.transpose.map(&:sum)]
        end
        Profiles::Inspection.new(profile.tree, profile.ledger).all(notes, actions: count)
      end

      # With the GC off all garbage stays, so the cap decides how many actions there can be.
      #: (Profiles::Profile, Pilot) -> Profiles::Profile
      def with_headroom(profile, pilot)
        cap = @options.headroom_bytes
        bytes = profile.totals.slice(:bytes, :native_bytes).values.sum(0.0)
        return profile unless cap && @options.gc && !@options.boot && bytes.positive?

        room = Integer([cap, (System::Host.available_memory_bytes || 4 * cap) / 4].min.to_f / bytes)
        warmup = [pilot.warmup, room / 4].min.to_i
        actions = [pilot.actions, room - 2 * warmup].min.to_i
        return profile.with(headroom: headroom(profile.workload.with(actions:, warmup:))) if actions >= 2

        profile.with(caveats: [*profile.caveats, Caveat.new(code: "no_headroom", message: "The GC headroom was not measured: two #{profile.unit}s allocate more than --memory-cap.")])
      end

      #: (Workload) -> Comparison?
      def headroom(workload)
        @notify.call("Measuring the GC headroom")
        on = @variant.with(baseline: nil, server: ProfiledPair.one_thread(@variant.server))
        variants = [on, on.with(name: "#{on.name} (GC off)", gc: on.gc.merge("disabled" => true))]
        experiment = @experiment.with(workloads: [workload], variants:, primary: ["time"], max_rounds: HEADROOM_ROUNDS, exact_rounds: true)
        run = System::Scratch.open { |folder| Running::Runner.new(experiment, out: File.join(folder, "run"), progress: Running::Notes.new(@notify)).call }
        Analysis::Comparisons.new(run, workload.name).primary.first
      end
    end
  end
end
