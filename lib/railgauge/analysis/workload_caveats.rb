# frozen_string_literal: true

module Railgauge
  module Analysis
    # The caveats of one workload: those that its pilot stored, and those that follow from its rounds.
    class WorkloadCaveats
      # The clauses of the caveats which say that another program may have run than was meant. No figure outweighs them.
      WRONG_PROGRAM = {
        Caveat::CHANGE_NOT_RUN => "none of the changed code ran",
        "schema_differs" => "a revision may have run on another's schema"
      }.freeze #: Hash[String, String]

      # @rbs @run: Run
      # @rbs @workload: Workload
      # @rbs @rounds: Array[Round]

      #: (Run, Workload) -> void
      def initialize(run, workload)
        @run = run
        @workload = workload
        @rounds = run.rounds_of(workload.name)
      end

      #: () -> Array[Caveat]
      def all
        primary = Comparisons.new(@run, name).primary
        load_caveats = LoadCaveats.new(@run, @workload, primary:)
        [
          *load_caveats.weigh(pilot_caveats),
          *@rounds.flat_map(&:caveats).uniq,
          workload_failed,
          voided_rounds,
          UnansweredCalls.caveat(@run, name),
          *HiddenWork::Caveats.new(@run, @workload, primary:).all,
          *Spans::Caveats.new(@run, @workload, primary:).all,
          *Memory::SummedRss.new(@run, @workload).caveats,
          *load_caveats.all,
          *Capacity::Caveats.new(@run, @workload).all,
          *Settling::Caveats.of(@run, name)
        ].compact
      end

      private

      #: () -> String
      def name = @workload.name

      #: () -> Array[Caveat]
      def pilot_caveats
        pilot = @run.pilot_of(name)
        return [] unless pilot

        stored = pilot.caveats.reject { |caveat| caveat.code == Spans::AgeCaveats::UNSETTLED }
        loaded_later = @rounds.flat_map(&:changes_loaded)
        standing = stored.reject { |caveat| caveat.code == Caveat::CHANGE_NOT_RUN && loaded_later.any?(caveat.variant) }
        (standing + Changes::NotRun.caveats(pilot, @workload)).map do |caveat|
          clause = WRONG_PROGRAM[caveat.code]
          clause ? caveat.with(undermines: true, clause:) : caveat
        end
      end

      #: () -> Caveat?
      def workload_failed
        failure = @run.failure_of(name)
        return unless failure

        message = "#{name} was given up: #{failure.cause.chomp(".")}. Mend that, and run the command again."
        clause = "the workload failed and was given up"
        Caveat.new(code: "workload_failed", message:, workload: name, undermines: true, clause:)
      end

      #: () -> Caveat?
      def voided_rounds
        voids = @run.voids_of(name)
        return if voids.empty?

        subject = voids.one? ? "1 round of #{name} was" : "#{voids.size} rounds of #{name} were"
        message = "#{subject} thrown away because the work was wrong, so the figures leave those failures out. " \
          "See whether production could meet the cause. The last one: #{voids.fetch(-1).cause}"
        caveat = Caveat.new(code: "voided_rounds", message:, workload: name)
        culprit = culprit_of(voids)
        return caveat unless culprit

        rounds = voids.one? ? "1 round that was" : "#{voids.size} rounds that were"
        caveat.with(variant: culprit, clause: "#{culprit} alone failed in #{rounds} thrown away")
      end

      # The variant that caused them all. Among variants that run the same program, one failure may be anyone's.
      #: (Array[Void]) -> String?
      def culprit_of(voids)
        variants = @run.experiment.variants
        return if variants.one? || (voids.one? && variants.uniq(&:program).one?)

        blamed = voids.map(&:variant).uniq
        blamed.first if blamed.one?
      end
    end
  end
end
