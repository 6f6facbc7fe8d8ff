# frozen_string_literal: true

module Railgauge
  module Search
    # What a search's report says beside its answer, as a run's report does: the work, the fence and the caveats.
    class Footnotes
      # @rbs @findings: Array[Analysis::Findings]
      # @rbs @caveats: Array[Caveat]

      # The findings are those that the answer rests on, the one that decides it last.
      #: (Array[Analysis::Findings], caveats: Array[Caveat]) -> void
      def initialize(findings, caveats:)
        @findings = findings
        @caveats = caveats
      end

      #: () -> Array[String]
      def work_lines
        notes = @findings.map { |findings| Reports::Prose::WorkNotes.new(findings) }
        differing = notes.reverse.find { |note| note.lists.any? }
        (differing || notes.last)&.lines.to_a
      end

      # The same, but only where the work differed.
      #: () -> Array[String]
      def difference_lines = differences&.any? ? work_lines : []

      #: () -> Array[String]
      def fence_lines = Reports::Prose::FenceNotes.new([fencing].compact).lines

      #: () -> Array[String]
      def caveat_lines = Reports::Text.list("Caveats:", @caveats.map(&:message).uniq)

      # Those that are not known are left out.
      #: () -> Hash[Symbol, _ToJson]
      def json_fields
        caveats = @caveats.map { |caveat| caveat.to_h.slice(:code, :message, :undermines) }
        {caveats:, differences:, guard: fencing&.guard, refusals: Reports::JsonRefusal.all(fencing)}.compact
      end

      private

      #: () -> Array[Difference]?
      def differences
        checked = @findings.flat_map do |findings|
          findings.workloads.filter_map { |workload| findings.run.differences_of(workload.name) }
        end
        checked.flatten unless checked.empty?
      end

      # One for all, with the weakest guard.
      #: () -> Analysis::Fencing?
      def fencing
        fencings = @findings.flat_map(&:fencings)
        guards = Analysis::Fencing::GUARDS & fencings.flat_map(&:guards)
        refused = fencings.flat_map(&:refused).uniq { |one| one.refusal.target }
        fencings.first&.with(guards:, refused:)
      end
    end
  end
end
