# frozen_string_literal: true

module Railgauge
  # What an untimed pass saw of the change from a baseline's revision to a variant's, in one workload.
  class TracedChange < Value
    defaults queries: [], lines: [], unrun_files: []

    attr_reader :baseline #: String
    attr_reader :variant #: String
    # How many actions or iterations were watched.
    attr_reader :actions #: Integer
    attr_reader :queries #: Array[ActionQueries]
    attr_reader :lines #: Array[ChangedLines]
    # The files whose code has changed, if it is certain that no part of the change had any effect.
    attr_reader :unrun_files #: Array[String]
  end
end
