# frozen_string_literal: true

module Railgauge
  # Adds to a run of test/support/runs.rb what an untimed pass saw of the change in its last variant.
  module TracedRuns
    USER_BY_ID = 'SELECT "users".* FROM "users" WHERE "users"."id" = ? LIMIT ?'

    # `queries` has for each action its totals, and then each change:
    #   {"create" => [4, 10, {sql: "SELECT ...", file: "app/a.rb", line: 3, baseline: 1, count: 7}]}
    # `lines` has the fields of ChangedLines by file: {"app/a.rb" => {ran: [3], missed: [9], routes: ["GET /a"]}}
    # If there are lines and none of them ran, the run gets the caveat change_not_run.
    def self.of(run, queries: {}, lines: {})
      variant = run.experiment.variants.last.name
      changed = lines.map { |file, fields| ChangedLines.new(variant:, file:, **fields) }
      unrun_files = (changed.all? { |own| own.ran.empty? }) ? lines.keys : []
      pilots = run.pilots.map do |pilot|
        actions = queries.map { |action, own| action_queries(*own, workload: pilot.workload, variant:, action:) }
        baseline = run.experiment.baseline_of(variant)
        trace = TracedChange.new(baseline:, variant:, actions: 48, queries: actions, lines: changed, unrun_files:)
        pilot.with(changes: [trace])
      end
      run.with(pilots:)
    end

    def self.action_queries(baseline, count, *changes, **names)
      own = changes.map do |fields|
        counts = {baseline: fields.fetch(:baseline).to_f, count: fields.fetch(:count).to_f}
        QueryChange.new(sql: USER_BY_ID, **names, **fields.merge(counts))
      end
      ActionQueries.new(**names, baseline: baseline.to_f, count: count.to_f, changes: own)
    end
  end
end
