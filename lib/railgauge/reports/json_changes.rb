# frozen_string_literal: true

module Railgauge
  module Reports
    # What the changes between revisions did, as a report's JSON has it.
    module JsonChanges
      # Empty if no change was traced, since an empty list says that there was nothing to see.
      #: (Analysis::Findings) -> Hash[Symbol, _ToJson]
      def self.of(findings)
        return {} unless findings.changes_traced?

        lines = findings.changed_lines
        reachable = lines.reject { |own| own.routes.empty? && own.tests.empty? }
        {
          query_changes: findings.query_changes.map(&:to_h),
          changed_lines: lines.map { |own| own.to_h.slice(:variant, :file, :ran, :missed) },
          ways_to_reach: reachable.map { |own| own.to_h.slice(:variant, :file, :routes, :tests) }
        }
      end
    end
  end
end
