# frozen_string_literal: true

module Railgauge
  # A write or a connection that the fence kept a program from.
  class Refusal < Reading
    WRITE = "write" #: String
    # For each variant, in one pilot or round.
    MOST_STORED = 50 #: Integer
    POSTGRES = %r{:5432\z|/\.s\.PGSQL\.\d+\z} #: Regexp

    defaults variant: nil, program: nil, line: nil, database: nil

    # "write" or "connect".
    attr_reader :kind #: String
    # A path, or a host and port, as `allow` takes them.
    attr_reader :target #: String
    attr_reader :variant #: String?
    # The kernel's fence knows the name of the program, and the probe knows the app's file and line.
    attr_reader :program #: String?
    attr_reader :line #: String?
    # What it asked for, where the target is a server that also has the trial's copies.
    attr_reader :database #: String?

    #: () -> bool
    def write? = kind == WRITE

    # A program that is not Ruby is stopped at the name server, before it has said which host it wants.
    #: () -> bool
    def name_lookup? = !write? && target.end_with?(":53")

    # Opening such a server would open the user's own databases.
    #: () -> bool
    def database_server? = !database.nil? || (!write? && target.match?(POSTGRES))

    #: () -> String
    def to_s
      source = line ? "at #{line}" : program && "by #{program}"
      [deed, source].compact.join(", ")
    end

    # Such as "a write to /var/log/shop.log".
    #: () -> String
    def deed
      return "the lookup of a host's name at #{target}" if name_lookup?
      return "the use of the database #{database} at #{target}" if database

      write? ? "a write to #{target}" : "a connection to #{target}"
    end
  end
end
