# frozen_string_literal: true

module Railgauge
  module Library
    # Profiles a block within this process.
    module BlockProfile
      RUNS = 1..10_000 #: Range[Integer]

      # The block runs once to warm up, and then for about a second, or `runs` times, under each recorder.
      #: (runs: Integer?, exact: bool) { () -> void } -> Profiles::Profile
      def self.of(runs:, exact:, &block)
        count = Stopwatch.runs_in(1.0, RUNS, &block).then { |usual| runs || usual }
        repeated = -> { count.times { yield } }
        parts = {"time" => Recorders.time { repeated.call }, "memory" => Recorders.memory(exact:) { repeated.call }}.compact
        tree = Profiles::Node.new(Profiles::Routine.new(Profiles::Recording::ROOT))
        parts.each { |kind, raw| tree.absorb(Recorders.recording(raw).public_send(kind), 1.0 / count) }
        caveats = %w[time memory].filter_map { |kind| Recorders.problem(kind)&.then { |why| Caveat.new(code: "no_#{kind}_profile", message: "There is no profile of #{kind}: #{why}.") } }
        profile(tree, ProfileRuns::Reading::COSTS.slice(*parts.keys).values.flatten, count, caveats)
      end

      #: (Profiles::Node, Array[Symbol], Integer, Array[Caveat]) -> Profiles::Profile
      def self.profile(tree, costs, count, caveats)
        ledger = Profiles::Ledger.new(tree)
        raise MeasureError, ["the profile is empty.", *caveats.map(&:message)].join(" ") if ledger.entries.values.none? { |entry| entry.routine.file }

        Profiles::Profile.new(
          workload: Workload.new(name: "the block", root: Dir.pwd), variant: RUBY_DESCRIPTION[/\A\S+ [\d.]+/], unit: "run", count:, tree:, ledger:, costs: (Profiles::Ledger::COSTS & costs) | costs,
          caveats:, findings: Profiles::Inspection.new(tree, ledger).all([], actions: count), sources: ProfileRuns::Reading.sources(ledger, Dir.pwd)
        )
      end
      private_class_method :profile
    end
  end
end
