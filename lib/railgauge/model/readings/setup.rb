# frozen_string_literal: true

module Railgauge
  # What a variant really ran with, as its processes reported it. An imported run may know only its Ruby.
  class Setup < Reading
    defaults(
      pid: nil, ruby: nil, ruby_version: nil, jit: nil, rails_env: nil, server: nil, malloc: nil, gc: nil,
      gems: nil, revision: nil, database_latency: nil, rows: nil, malloc_version: nil
    )

    # Of one process of a trial. A pilot's set-up has none.
    attr_reader :pid #: Integer?
    # RUBY_DESCRIPTION.
    attr_reader :ruby #: String?
    attr_reader :ruby_version #: String?
    attr_reader :jit #: String?
    attr_reader :rails_env #: String?
    attr_reader :server #: ServerDescription?
    attr_reader :malloc #: String?
    # Such as "5.3.0" or, for the system's, "glibc 2.36". Only a pilot's set-up has this.
    attr_reader :malloc_version #: String?
    attr_reader :gc #: Hash[String, gc_setting]?
    # Versions by name. Only a pilot's set-up has these.
    attr_reader :gems #: Hash[String, String]?
    # The commit, if the variant names one.
    attr_reader :revision #: String?
    # In seconds. Nil unless a round trip has been delayed.
    attr_reader :database_latency #: Float?
    # By table, the count of rows that it was grown to. Only a pilot's set-up has these.
    attr_reader :rows #: Hash[String, Integer]?

    # @rbs override
    def self.stored_fields(object)
      server = ServerDescription.from_stored(object["server"]) if object["server"]
      super.merge(server:)
    end

    #: () -> bool
    def gc_disabled? = gc&.[]("disabled") == true
  end
end
