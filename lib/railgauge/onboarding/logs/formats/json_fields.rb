# frozen_string_literal: true

require "uri"

module Railgauge
  module Onboarding
    module Logs
      module Formats
        # A JSON object for each request, as Lograge, Semantic Logger, Thruster, Caddy and nginx can write.
        class JsonFields < Format
          MARK = /[mM]ethod" ?:|"request" ?:/ #: Regexp
          VERB = %w[method requestmethod httpmethod].freeze #: Array[String]
          TARGET = %w[requesturi fullpath path uri requestpath url requesturl].freeze #: Array[String]
          QUERY = %w[query querystring args].freeze #: Array[String]
          STATUS = %w[status statuscode responsestatus responsecode downstreamstatus].freeze #: Array[String]

          private

          # @rbs override
          def mark = MARK

          # @rbs override
          def entry_in(line)
            fields = JsonLine.of(line)
            status = fields && STATUS.filter_map { |name| fields.text([name]) }.find { |text| text.b.match?(/\A\d+\z/) }
            return unless fields && status

            verb, target = fields.text(["request"]).to_s.b.split(" ", 3)
            entry = Entry.of(
              verb: fields.text(VERB) || verb, target: fields.text(TARGET) || target,
              status: status.to_i, format: fields.text(["format"])&.b&.downcase
            )
            entry&.query&.empty? ? entry.with(query: query_in(fields)) : entry
          end

          # Lograge cuts the query off, and many apps add the parameters in its place.
          #: (JsonLine) -> String
          def query_in(fields)
            params = fields["params"]
            return fields.text(QUERY).to_s.b unless params.is_a?(Hash)

            URI.encode_www_form(params.reject { |_name, value| value.is_a?(Hash) || value.is_a?(Array) })
          end
        end
      end
    end
  end
end
