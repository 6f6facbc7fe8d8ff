# frozen_string_literal: true

module Railgauge
  module ProfileRuns
    # Measures how much faster a profiled variant would be with no GC at all, by a short experiment.
    class GcHeadroom
      ROUNDS = 4 #: Integer
      FEWEST_ACTIONS = 2 #: Integer

      # @rbs @experiment: Experiment
      # @rbs @variant: Variant
      # @rbs @options: Options
      # @rbs @notify: notify

      #: (Experiment, Variant, options: Options, notify: notify) -> void
      def initialize(experiment, variant, options:, notify:)
        @experiment = experiment
        @variant = variant
        @options = options
        @notify = notify
      end

      # The profile with its headroom, or with a caveat if that needs too much memory. Unchanged if none is wanted.
      #: (Profiles::Profile, Pilot) -> Profiles::Profile
      def add_to(profile, pilot)
        cap_bytes = @options.headroom_bytes
        action_bytes = Profiles::Costs.combined(profile.totals, %i[bytes native_bytes])
        return profile unless cap_bytes && @options.gc && !@options.boot && action_bytes.positive?

        # With the GC off all garbage stays, so the cap decides how many actions there can be.
        room = (usable_bytes(cap_bytes) / action_bytes).to_i
        warmup = [pilot.warmup, room / 4].min.to_i
        actions = [pilot.actions, room - 2 * warmup].min.to_i
        return profile.with(caveats: [*profile.caveats, no_room(profile.unit)]) if actions < FEWEST_ACTIONS

        profile.with(headroom: measure(profile.workload.with(actions:, warmup:)))
      end

      private

      # The cap is lowered, so as to leave most of the machine's memory free.
      #: (Integer) -> Float
      def usable_bytes(cap_bytes)
        available = System::Host.available_memory_bytes || 4 * cap_bytes
        [cap_bytes, available / 4].min.to_f
      end

      #: (String) -> Caveat
      def no_room(unit)
        message = "The GC headroom was not measured: two #{unit}s allocate more than --memory-cap."
        Caveat.new(code: "no_headroom", message:)
      end

      #: (Workload) -> Comparison?
      def measure(workload)
        @notify.call("Measuring the GC headroom")
        experiment = @experiment.with(
          workloads: [workload], variants: gc_on_and_off, primary: ["time"], max_rounds: ROUNDS, exact_rounds: true
        )
        run = System::Scratch.open do |folder|
          Running::Runner.new(experiment, out: File.join(folder, "run"), progress: Running::Notes.new(@notify)).call
        end
        Analysis::Comparisons.new(run, workload.name).primary.first
      end

      #: () -> Array[Variant]
      def gc_on_and_off
        gc_on = @variant.with(baseline: nil, server: ProfiledPair.one_thread(@variant.server))
        gc_off = gc_on.with(name: "#{gc_on.name} (GC off)", gc: gc_on.gc.merge("disabled" => true))
        [gc_on, gc_off]
      end
    end
  end
end
