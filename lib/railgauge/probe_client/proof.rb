# frozen_string_literal: true

module Railgauge
  module ProbeClient
    # What a process really is, whatever it was asked to be.
    class Proof < Reading
      defaults(
        pid: nil, executable: nil, libraries: nil, rails_env: nil, cache_store: nil, server: nil, syntax_error: nil,
        database_latency: nil
      )

      attr_reader :pid #: Integer?
      # RUBY_DESCRIPTION.
      attr_reader :ruby #: String
      attr_reader :ruby_version #: String
      attr_reader :engine #: String
      attr_reader :executable #: String?
      attr_reader :jit #: String
      # The paths of its shared libraries. Nil where the system cannot list them.
      attr_reader :libraries #: Array[String]?
      attr_reader :gc #: Hash[String, gc_setting]
      attr_reader :rails_env #: String?
      # The class of Rails' cache.
      attr_reader :cache_store #: String?
      attr_reader :server #: ServerDescription?
      # In seconds. Nil unless a round trip has been delayed.
      attr_reader :database_latency #: Float?
      # In a preflight, what is wrong with the variant's `after_boot`.
      attr_reader :syntax_error #: String?

      # @rbs override
      def self.stored_fields(object)
        server = ServerDescription.from_stored(object["server"]) if object["server"]
        super.merge(server:)
      end
    end
  end
end
