# frozen_string_literal: true

module Railgauge
  # Builds synthetic runs of a change that drops a preload. The block gives each text that would come from the app.
  module PullRequestRuns
    SQL = 'SELECT "users".* FROM "users" WHERE "users"."id" = ? LIMIT ?'

    module_function

    # `size` is the number of actions that got slower, and of queries, files, differences and doubts.
    def worse(size: 1, &naming)
      naming ||= :itself.to_proc
      actions = Array.new(size) { |index| naming.call("show#{index if index.positive?}") }.uniq
      steady = {naming.call("home") => {time: 8, queries: 2}}
      before = steady.merge(actions.to_h { |action| [action, {time: 10, queries: 3}] })
      after = steady.merge(actions.to_h { |action| [action, {time: 25, queries: 23}] })
      run = ActionRuns.of(before, after)
      trace = TracedChange.new(
        baseline: "before", variant: "after", actions: 40,
        queries: actions.each_with_index.map { |action, index| queries(action, naming, line: 3 + index) },
        lines: Array.new(size) { lines(_1, naming) }
      )
      pilot = run.pilots.first.with(changes: [trace], work_checked: true)
      run.with(pilots: [pilot])
    end

    # With differences, doubts and a workload's failure too.
    def troubled(size:, &naming)
      run = worse(size:, &naming)
      differences = Array.new(size) do |index|
        sample = ["- ", "+ ", "", ""].map { |sign| sign + naming.call("line #{index}") }.join("\n")
        action = naming.call("page#{index}")
        Difference.new(workload: "shop", variant: "after", action:, kind: "body", sample:)
      end
      caveats = Array.new(size) do |index|
        message, clause = ["Doubt #{index}.", "it is doubted"].map(&naming)
        Caveat.new(code: "doubt", message:, workload: "shop", clause:)
      end
      failures = [Failure.new(workload: "shop", cause: naming.call("RuntimeError: no"))]
      run.with(pilots: [run.pilots.first.with(differences:, caveats:)], failures:)
    end

    def queries(action, naming, line:)
      where = {workload: "shop", variant: "after", action:}
      file = naming.call("app/views/reviews/_review.html.erb")
      change = QueryChange.new(**where, sql: naming.call(SQL), file:, line:, baseline: 0.0, count: 20.0)
      ActionQueries.new(**where, baseline: 3.0, count: 23.0, changes: [change])
    end

    def lines(index, naming)
      file = naming.call("app/controllers/admin#{index if index.positive?}_controller.rb")
      ChangedLines.new(variant: "after", file:, ran: [2], missed: [7, 8, 9], routes: [naming.call("GET /admin")])
    end
  end
end
