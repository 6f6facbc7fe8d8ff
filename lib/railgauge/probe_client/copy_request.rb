# frozen_string_literal: true

module Railgauge
  module ProbeClient
    # A database or cache that a program needs a copy of: one that the probe kept it from, or the one in DATABASE_URL.
    class CopyRequest < Reading
      URL_VARIABLE = "DATABASE_URL" #: String

      defaults original: nil, connection: {}, addresses: [], url: nil, gems: [], at: nil

      # The probe's word for it, such as "Redis" or "PostgreSQL database".
      attr_reader :kind #: String
      # The probe's key for a database, by which it looks the copy up.
      attr_reader :original #: String?
      # The driver's own keywords for reaching it.
      attr_reader :connection #: Hash[String, String]
      # Of a cache that the experiment shares, and that needs no copy: the servers to open the fence to.
      attr_reader :addresses #: Array[String]
      # Of a request that comes from DATABASE_URL: its value, and the gems among which a driver must be.
      attr_reader :url #: String?
      attr_reader :gems #: Array[String]
      # Where the user would name another database.
      attr_reader :at #: Location?

      #: (String?, gems: Array[String]) -> CopyRequest
      def self.for_url(url, gems:) = new(kind: URL_VARIABLE, original: URL_VARIABLE, url:, gems:)

      # The error for a copy that cannot be had.
      #: (Workload, hint: String) -> InputError
      def refusal(workload, hint:)
        subject = kind.include?(" ") ? "a #{kind}" : kind
        problem = "#{workload.name} connects to #{subject} that Railgauge has no copy of"
        InputError.new(problem, at: workload.location, hint:)
      end
    end
  end
end
