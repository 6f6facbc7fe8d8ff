# frozen_string_literal: true

module Railgauge
  module ProfileRuns
    # Profiles one variant of a workload.
    # Each recorder gets a trial of its own, beside a plain twin that shows how much it slows the work.
    class Profiler
      MOST_WATCHED_ACTIONS = 100 #: Integer

      # One recorder's trial: what each process gave, and the same for the plain twin.
      class TwinTrial < Value
        attr_reader :recorded #: Array[Profiles::RecorderOutput]
        attr_reader :plain #: Array[Profiles::RecorderOutput]

        #: () -> Float
        def slowdown = seconds_of(recorded) / seconds_of(plain)

        private

        #: (Array[Profiles::RecorderOutput]) -> Float
        def seconds_of(outputs) = outputs.sum(0.0) { |output| output.seconds.to_f }
      end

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
        twins = [@variant, @variant.with(name: "#{@variant.name} (plain)")]
        profile, pilot = ProfiledPair.open(@experiment, @workload, twins, options: @options, notify: @notify) do |pair|
          [record_profile(pair), pair.pilot] #: [Profiles::Profile, Pilot]
        end
        # This is an experiment of its own, which needs the machine that the pair held.
        GcHeadroom.new(@experiment, @variant, options: @options, notify: @notify).add_to(profile, pilot)
      end

      private

      #: (ProfiledPair) -> Profiles::Profile
      def record_profile(pair)
        trials = recorders.to_h { |recorder| [recorder, record_trial(pair, recorder)] }.compact
        outputs = trials.transform_values(&:recorded)
        builder = ProfileBuilder.new(pair.slots.fetch(0), outputs, count: pair.count, options: @options)
        profile = builder.build
        findings = look_for_waste(pair, profile, root: builder.root)
        profile.with(
          slowdowns: trials.transform_values(&:slowdown), findings:, caveats: pair.caveats + profile.caveats,
          holders: holders_in(pair), loading: loading_of(pair), fencing: pair.fencing([@variant])
        )
      end

      #: (ProfiledPair) -> Array[Holder]?
      def holders_in(pair)
        return unless @options.retained && !@options.boot

        @notify.call("Looking for what holds growing memory")
        pair.find_holders
      end

      # Workers that are forked after the boot have nothing to add.
      #: (ProfiledPair) -> Profiles::Recorded::Loading?
      def loading_of(pair)
        return unless @options.boot

        @notify.call("Profiling gems and initializers")
        pair.record([Profiles::Recorders::LOADING], round: 1).to_a.flatten.filter_map(&:loading).first
      end

      #: () -> Array[String]
      def recorders
        usual = [Profiles::Recorders::TIME, Profiles::Recorders::MEMORY]
        @options.calls ? [*usual, Profiles::Recorders::CALLS] : usual
      end

      # Nil if that recorder cannot be had.
      #: (ProfiledPair, String) -> TwinTrial?
      def record_trial(pair, recorder)
        @notify.call("Profiling #{Profiles::Recorders::SUBJECTS.fetch(recorder)}")
        by_slot = pair.record([recorder, Profiles::Recorders::NONE], round: 1)
        TwinTrial.new(recorded: by_slot.fetch(0), plain: by_slot.fetch(1)) if by_slot
      end

      #: (ProfiledPair, Profiles::Profile, root: String) -> Array[Profiles::Finding]
      def look_for_waste(pair, profile, root:)
        actions = [pair.count, MOST_WATCHED_ACTIONS].min.to_i
        notes = record_notes(pair, actions, root:)
        Profiles::Inspection.new(profile.tree, profile.ledger).findings(notes, actions:)
      end

      #: (ProfiledPair, Integer, root: String) -> Array[Profiles::Recorded::Note]
      def record_notes(pair, actions, root:)
        return [] if @options.boot

        by_slot = pair.record([Profiles::Recorders::EVIDENCE], round: 1, count: actions)
        return [] unless by_slot

        Profiles::Recorded::Note.of(by_slot.fetch(0), root:)
      end
    end
  end
end
