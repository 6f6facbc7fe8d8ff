# frozen_string_literal: true

module Railgauge
  # Which of the lines of code that a variant's revision has changed in one file were run.
  class ChangedLines < Value
    defaults ran: [], missed: [], routes: [], tests: []

    attr_reader :variant #: String
    # From the workload's root.
    attr_reader :file #: String
    # As the variant numbers them. The line above a deletion stands for it.
    attr_reader :ran #: Array[Integer]
    attr_reader :missed #: Array[Integer]
    # What is likely to reach the missed lines: routes such as "GET /stories/:id", and files of tests.
    attr_reader :routes #: Array[String]
    attr_reader :tests #: Array[String]

    # With what another workload did in the same file.
    #: (ChangedLines) -> ChangedLines
    def +(other)
      all_ran = (ran | other.ran).sort
      both = with(ran: all_ran, missed: (missed | other.missed).sort - all_ran)
      return both.with(routes: [], tests: []) if both.missed.empty?

      both.with(routes: routes | other.routes, tests: tests | other.tests)
    end
  end
end
