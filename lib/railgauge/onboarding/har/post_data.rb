# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Har
      # The body of a recorded request. A browser gives its text, its fields, or both.
      class PostData < Value
        # A field of a form.
        class Param < Value
          attr_reader :name #: String
          attr_reader :value #: String
          # Nil unless it is an upload.
          attr_reader :file_name #: String?
        end

        MULTIPART_FIELD = / name="([^"]*)"(?:; filename="([^"]*)")?.*?\r\n\r\n(.*?)\r\n--/m #: Regexp

        attr_reader :mime_type #: String
        attr_reader :text #: String
        attr_reader :params #: Array[Param]

        #: (Hash[String, untyped]) -> PostData
        def self.from_json(data)
          params = data["params"].to_a.map do |param|
            Param.new(name: param["name"].to_s, value: param["value"].to_s, file_name: param["fileName"])
          end
          new(mime_type: data["mimeType"].to_s.scrub, text: data["text"].to_s.scrub, params:)
        end

        #: () -> bool
        def json? = mime_type.include?("json") && !text.empty?

        #: () -> bool
        def urlencoded? = mime_type.include?("urlencoded") && !text.empty?

        # The fields that the browser listed, or else those of a multipart text.
        #: () -> Array[Param]
        def form_params
          return params if params.any?

          text.scan(MULTIPART_FIELD).map { |name, file_name, value| Param.new(name:, value:, file_name:) }
        end
      end
    end
  end
end
