# frozen_string_literal: true

module Railgauge
  # An experiment with all that must stay fixed when its run resumes.
  class Plan < Value
    DEFAULTS = {fingerprints: {}, host: {}, railgauge_version: VERSION}.freeze #: Hash[Symbol, untyped]

    attr_reader :experiment #: Experiment
    # The round counts at which a verdict may be given, ascending.
    attr_reader :looks #: Array[Integer]
    # The confidence level of every interval, such as 0.9875.
    attr_reader :level #: Float
    # Digests of the experiment, each app and each Ruby, by a name that an error can quote.
    attr_reader :fingerprints #: Hash[String, String]
    attr_reader :host #: Hash[String, untyped]
    attr_reader :railgauge_version #: String
  end
end
