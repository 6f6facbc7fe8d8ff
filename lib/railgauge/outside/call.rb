# frozen_string_literal: true

module Railgauge
  module Outside
    # A request that an app has made of another service.
    class Call < Value
      READS = %w[GET HEAD OPTIONS].freeze #: Array[String]
      # Some services have one URL, and take the operation from one of these.
      OPERATION_HEADERS = %w[x-amz-target soapaction].freeze #: Array[String]

      attr_reader :verb #: String
      attr_reader :url #: Url
      # The path and query as they were sent.
      attr_reader :target #: String
      # By their names in lower case.
      attr_reader :headers #: Hash[String, String]
      attr_reader :body #: String
      # The body's fields, or else its text. Nil if there is none.
      attr_reader :content #: tree

      #: (String, String, String, ?headers: Hash[String, String], ?body: String) -> Call
      def self.of(verb, origin, target, headers: {}, body: "")
        content = Content.of(body, type: headers["content-type"].to_s)
        new(verb:, url: Url.at(origin, target), target:, headers:, body:, content:)
      end

      # Whether it leaves the service as it is.
      #: () -> bool
      def read? = READS.include?(verb)

      #: () -> String?
      def operation = headers.values_at(*OPERATION_HEADERS).compact.first

      #: () -> bool
      def takes_gzip? = headers["accept-encoding"].to_s.include?("gzip")
    end
  end
end
