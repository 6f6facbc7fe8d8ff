# frozen_string_literal: true

module Railgauge
  module Audit
    module Kinds
      # Finds tables that queries scan for want of an index, and writes the migration.
      class MissingIndexes
        # A smaller table is as quick to scan.
        LEAST_ROWS = 500 #: Integer
        # A long value would make a write to such an index fail. SQLite has no such limit.
        UNBOUNDED_TYPES = ["text", "binary", "json", "jsonb", ""].freeze #: Array[String]
        LONGEST_QUERY = 300 #: Integer

        # @rbs @evidence: Evidence

        #: (Evidence) -> void
        def initialize(evidence)
          @evidence = evidence
        end

        #: () -> Array[Lead]
        def leads
          by_index.sort_by(&:first).each_with_index.map do |((_table, columns), scans), index|
            lead = lead_for(scans, columns)
            obstacle = obstacle_to(scans.fetch(0), columns)
            obstacle ? lead.with(obstacle:) : lead.with(edits: [migration(scans.fetch(0), columns, step: index + 1)])
          end
        end

        private

        # One index also serves the queries that need only its first columns.
        #: () -> Hash[[String, Array[String]], Array[Profiles::Surveyed::Scan]]
        def by_index
          large = @evidence.survey.scans.select { |scan| scan.rows >= LEAST_ROWS }
          wanted = large.to_h { |scan| [scan, Patches::IndexColumns.new(scan).to_a] }
          wanted.reject! { |_scan, columns| columns.empty? }
          wanted.keys.group_by do |scan|
            own = wanted.fetch(scan)
            serving = wanted.select { |other, columns| other.table == scan.table && columns.first(own.size) == own }
            [scan.table, serving.values.max_by(&:size) || own] #: [String, Array[String]]
          end
        end

        #: (Array[Profiles::Surveyed::Scan], Array[String]) -> Lead
        def lead_for(scans, columns)
          scan = scans.fetch(0)
          queries = @evidence.survey.queries.select { |query| scans.any? { |one| one.sql == query.sql } }
          costliest = queries.max_by { |query| [query.file ? 1 : 0, query.seconds] }
          rows = Reports::Numbers.grouped(scan.rows)
          message = "A query scans the #{rows} rows of #{scan.table}, which has no index " \
            "on #{columns.join(", ")}: #{(costliest || scan).sql[0, LONGEST_QUERY]}"
          Lead.new(
            code: "missing_index", file: costliest&.file, line: costliest&.line, message:, table: scan.table,
            **@evidence.cost_of(queries)
          )
        end

        #: (Profiles::Surveyed::Scan, Array[String]) -> String?
        def obstacle_to(scan, columns)
          return "the database is shared, so no migration can be tried" if @evidence.profile.workload.shared_database
          return "the app has no Rakefile to run a migration" unless File.file?("#{@evidence.sources.root}/Rakefile")
          return if scan.database == "sqlite"

          unbounded = columns.find { |name| UNBOUNDED_TYPES.include?(scan.columns[name]) }
          "#{unbounded} may hold values that are too long for an index" if unbounded
        end

        #: (Profiles::Surveyed::Scan, Array[String], step: Integer) -> Search::Code::Edit
        def migration(scan, columns, step:)
          version = Patches::IndexMigration.version(@evidence.sources.root, step)
          Patches::IndexMigration.new(scan, columns).edit(version:, rails: @evidence.survey.rails.to_s)
        end
      end
    end
  end
end
