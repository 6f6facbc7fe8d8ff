# frozen_string_literal: true

module Railgauge
  module Audit
    module Kinds
      # Finds rows that are loaded only to be counted or tested, and loads that no limit bounds.
      class LoadedRows
        # In one load, on average.
        LEAST_UNREAD = 5 #: Integer
        LEAST_UNBOUNDED = 100 #: Integer

        # @rbs @evidence: Evidence

        #: (Evidence) -> void
        def initialize(evidence)
          @evidence = evidence
        end

        #: () -> Array[Lead]
        def leads
          by_place = @evidence.survey.loads.group_by { |load| [load.file, load.line, load.model] }
          by_place.values.filter_map { |loads| counted(loads) || unbounded(loads) }
        end

        private

        #: (Array[Profiles::Surveyed::Load]) -> Lead?
        def counted(loads)
          return if loads.any?(&:used) || rows_in(loads) < LEAST_UNREAD

          lead = lead_for(loads, "counted_rows", "are loaded, and none is read.")
          return lead.with(obstacle: "COUNT would not give their number") unless loads.all?(&:countable)

          edits = Patches::Count.new(@evidence.sources, loads.fetch(0)).edits
          edits.any? ? lead.with(edits:) : lead.with(obstacle: "no call on that line plainly counts or tests them")
        end

        #: (Array[Profiles::Surveyed::Load]) -> Lead?
        def unbounded(loads)
          unlimited = loads.reject(&:limited)
          return if unlimited.empty? || rows_in(unlimited) < LEAST_UNBOUNDED

          lead = lead_for(unlimited, "unbounded_query", "are loaded at once, with no limit. Page them, or use batches.")
          # What is then done with them may be on the same line.
          at_line = Evidence.seconds_in(@evidence.profile.ledger.costs_at(lead.file.to_s, lead.line.to_i))
          lead.with(seconds: [lead.seconds, at_line].max.to_f)
        end

        #: (Array[Profiles::Surveyed::Load]) -> Float
        def rows_in(loads) = loads.sum(&:rows).fdiv(loads.sum(&:times))

        #: (Array[Profiles::Surveyed::Load], String, String) -> Lead
        def lead_for(loads, code, ending)
          first = loads.fetch(0)
          message = "#{Reports::Numbers.grouped(rows_in(loads).round)} rows of #{first.model} #{ending}"
          Lead.new(code:, file: first.file, line: first.line, message:, **@evidence.cost_of(loads))
        end
      end
    end
  end
end
