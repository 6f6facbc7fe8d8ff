# frozen_string_literal: true

module Railgauge
  module Audit
    module Kinds
      # Finds queries that repeat for each record. Those of associations get a preload, where their relation is built.
      class RepeatedQueries
        CODE = "repeated_query" #: String
        # In a request that has it. Others of the same relation join it from twice on.
        LEAST_TIMES = 3 #: Integer
        NO_ASSOCIATION = "it loads no association of a list of records, so no preload can replace it" #: String
        NO_SITE = "the call that builds the relation is in a library, or in neither Ruby nor ERB" #: String

        # @rbs @evidence: Evidence

        #: (Evidence) -> void
        def initialize(evidence)
          @evidence = evidence
        end

        #: () -> Array[Lead]
        def leads
          repeated = @evidence.survey.lazy_loads.select { |load| load.times >= 2 * load.requests }
          groups = repeated.group_by { |load| site_of(load) || [load.file, load.line] }.values
          frequent = groups.select { |loads| loads.any? { |load| load.times >= LEAST_TIMES * load.requests } }
          frequent.map { |loads| lead_for(loads) } + others(frequent.flatten)
        end

        private

        #: (Profiles::Surveyed::LazyLoad) -> Profiles::Surveyed::Site?
        def site_of(load) = load.sites.find { |site| Patches::Preload.new(@evidence.sources, site).possible? }

        #: (Array[Profiles::Surveyed::LazyLoad]) -> Lead
        def lead_for(loads)
          costliest = loads.max_by(&:seconds) #: Profiles::Surveyed::LazyLoad
          paths = loads.map(&:path).uniq
          names = paths.map { |path| "`#{path.join(".")}`" }.join(" and ")
          lead = Lead.new(
            code: CODE, file: costliest.file, line: costliest.line, obstacle: NO_SITE,
            message: "Each record loads its #{names} by itself, at #{costliest.file}:#{costliest.line}.",
            times: costliest.times.fdiv(costliest.requests), **@evidence.cost_of(loads)
          )
          site = site_of(costliest)
          return lead unless site

          edits = Patches::Preload.new(@evidence.sources, site).edits(paths)
          lead.with(file: site.file, line: site.line, obstacle: nil, edits:)
        end

        #: (Array[Profiles::Surveyed::LazyLoad]) -> Array[Lead]
        def others(explained)
          places = explained.map { |load| [load.file, load.line] }
          findings = @evidence.findings_of(CODE).reject { |finding| places.include?([finding.file, finding.line]) }
          findings.map { |finding| @evidence.lead_from(finding).with(obstacle: NO_ASSOCIATION) }
        end
      end
    end
  end
end
