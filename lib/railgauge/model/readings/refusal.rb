# frozen_string_literal: true

module Railgauge
  # A write, a connection or an outside call that the fence kept a program from.
  class Refusal < Reading
    WRITE = "write" #: String
    CALL = "call" #: String
    # For each variant, in one pilot or round.
    MOST_STORED = 50 #: Integer
    POSTGRES = %r{:5432\z|/\.s\.PGSQL\.\d+\z} #: Regexp

    defaults variant: nil, program: nil, line: nil, database: nil, web: false, address: nil, nearest: nil

    # "write", "connect" or "call".
    attr_reader :kind #: String
    # A path, or a host and port, as `allow` takes them. Of a call, its method and URL.
    attr_reader :target #: String
    attr_reader :variant #: String?
    # The kernel's fence knows the name of the program, and the probe knows the app's file and line.
    attr_reader :program #: String?
    attr_reader :line #: String?
    # What it asked for, where the target is a server that also has the trial's copies.
    attr_reader :database #: String?
    # Whether it was a web client of an app that connected.
    attr_reader :web #: bool
    # Of a call: its host and port, and the method and URL of the answer that is most like it.
    attr_reader :address #: String?
    attr_reader :nearest #: String?

    #: () -> bool
    def write? = kind == WRITE

    #: () -> bool
    def call? = kind == CALL

    # Whether `record`, or the scenario's `outside`, would give it an answer.
    #: () -> bool
    def web? = call? || (web && !write? && !name_lookup?)

    # A program that is not Ruby is stopped at the name server, before it has said which host it wants.
    #: () -> bool
    def name_lookup? = !write? && !call? && target.end_with?(":53")

    # Opening such a server would open the user's own databases.
    #: () -> bool
    def database_server? = !database.nil? || (!write? && target.match?(POSTGRES))

    #: () -> String
    def to_s
      source = line ? "at #{line}" : program && "by #{program}"
      "#{[deed, source].compact.join(", ")}#{" (the nearest answer is for #{nearest})" if nearest}"
    end

    # A line for a scenario that would answer it. Of a connection, only the usual ports tell the scheme.
    #: () -> String
    def answer_example
      verb, url = target.split(" ")
      host, _colon, port = target.rpartition(":")
      scheme = {"443" => "https", "80" => "http"}[port]
      pattern = call? ? url.to_s.sub(/\?.*/, "") : scheme && "#{scheme}://#{host}/**"
      "outside :#{call? ? verb.to_s.downcase : "any"}, #{pattern&.inspect || "URL"}, json: {}, takes: 0.1"
    end

    # Such as "a write to /var/log/shop.log".
    #: () -> String
    def deed
      return "a call of #{target}" if call?
      return "the lookup of a host's name at #{target}" if name_lookup?
      return "the use of the database #{database} at #{target}" if database

      write? ? "a write to #{target}" : "a connection to #{target}"
    end
  end
end
