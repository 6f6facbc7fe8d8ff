# frozen_string_literal: true

module Railgauge
  module Store
    # A run being measured: what is added is on disk before it is in memory, and holds no secret.
    class Journal
      attr_reader :run #: Run

      # @rbs @folder: RunFolder

      # Starts the folder, or resumes it.
      #: (RunFolder, Planning, System::Secrets) -> void
      def initialize(folder, planning, secrets)
        @folder = folder
        System::Masking::Known.add(secrets.values)
        folder.discard if false_start?(planning)
        folder.start(planning.plan) unless folder.started?
        @run = folder.read
        refuse_changes(planning.changes_since(run.plan))
        resumed = planning.plan_to_resume(run)
        amend_plan(resumed) unless resumed == run.plan
        forget_failures
      end

      #: () -> String
      def path = @folder.path

      # A plan fixes how rounds are judged, so nothing that they show may lead to this.
      #: (Plan) -> void
      def amend_plan(plan)
        @folder.start(plan)
        @run = run.with(plan:)
      end

      #: (Pilot) -> void
      def add_pilot(pilot)
        caveats = pilot.caveats.map { |caveat| caveat.with(message: scrub(caveat.message)) }
        scrubbed = pilot.with(caveats:)
        @folder.add_pilot(scrubbed)
        @run = run.with(pilots: [*run.pilots, scrubbed])
      end

      #: (Round) -> void
      def add_round(round)
        @folder.add_round(round)
        @run = run.with(rounds: [*run.rounds, round])
      end

      # The logs are by variant. That of the variant to blame is kept, under the void's own name.
      #: (Void, logs: Hash[String, String]) -> void
      def add_void(void, logs:)
        scrubbed = void.with(cause: scrub(void.cause))
        count = run.voids_of(void.workload).size + 1
        @folder.add_void(scrubbed, count)
        @run = run.with(voids: [*run.voids, scrubbed])

        log = logs[void.variant.to_s]
        write_logs(void.workload, {RunFolder.void_name(count) => log}) if log
      end

      #: (String, String) -> void
      def add_failure(workload, cause)
        failure = Failure.new(workload:, cause: scrub(cause))
        @folder.add_failure(failure)
        @run = run.with(failures: [*run.failures, failure])
      end

      #: (String, Hash[String, String]) -> void
      def write_logs(workload, logs)
        logs.each { |name, text| @folder.write_log(workload, name, scrub(text)) }
      end

      private

      #: (String) -> String
      def scrub(text) = System::Masking::Known.scrub(text)

      # A start that measured nothing has nothing to lose, and its mistake has probably just been mended.
      #: (Planning) -> bool
      def false_start?(planning)
        return false unless @folder.started?

        stored = @folder.read
        stored.rounds.empty? && planning.changes_since(stored.plan).any?
      end

      #: (Array[String]) -> void
      def refuse_changes(changes)
        return if changes.empty?

        raise InputError.new(
          "cannot resume #{path}: #{changes.first(3).join(" and ")} changed since it began",
          hint: "rounds from before and after a change cannot be mixed; undo it, or choose another --out",
          code: :cannot_resume
        )
      end

      # Resuming gives a workload that failed another try.
      #: () -> void
      def forget_failures
        run.failures.each { |failure| @folder.forget_failure(failure.workload) }
        @run = run.with(failures: [])
      end
    end
  end
end
