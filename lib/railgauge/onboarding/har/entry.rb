# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Har
      # What Railgauge uses of one request and its response in a HAR file. Text that is absent is empty.
      class Entry < Value
        attr_reader :started_at #: String
        # What the browser took it for, such as "image". Only Chromium says.
        attr_reader :resource_type #: String
        # In lower case.
        attr_reader :verb #: String
        attr_reader :url #: String
        # By their names in lower case.
        attr_reader :request_headers #: Hash[String, String]
        attr_reader :post_data #: PostData?
        attr_reader :status #: Integer
        attr_reader :response_type #: String
        # Where a redirect leads.
        attr_reader :location #: String

        #: (Hash[String, untyped]) -> Entry
        def self.from_json(entry)
          request = entry.fetch("request")
          response = entry["response"] || {}
          post_data = request["postData"]
          new(
            started_at: text_of(entry["startedDateTime"]),
            resource_type: text_of(entry["_resourceType"]),
            verb: request.fetch("method").downcase,
            url: request.fetch("url").scrub,
            request_headers: headers_of(request["headers"]),
            post_data: post_data && PostData.from_json(post_data),
            status: response["status"].to_i,
            response_type: text_of(response.dig("content", "mimeType")),
            location: text_of(headers_of(response["headers"])["location"] || response["redirectURL"])
          )
        end

        # The tokens in its headers and cookies, which may turn up under any name elsewhere.
        #: () -> Array[String]
        def tokens
          values = Traffic::ScenarioSecrets.in_fields(request_headers.except("referer"))
          parts = values.flat_map { |value| System::Masking::Values.parts_of(value) }
          parts.select { |part| System::Masking::Values.opaque?(part) }
        end

        # The first of each name counts.
        #: (Array[Hash[String, String?]]?) -> Hash[String, String]
        def self.headers_of(headers)
          headers.to_a.reverse.to_h { |header| [text_of(header["name"]).downcase, text_of(header["value"])] }
        end

        # An escape in JSON can spell half of a character.
        #: (String?) -> String
        def self.text_of(field) = field.to_s.scrub
        private_class_method :headers_of, :text_of
      end
    end
  end
end
