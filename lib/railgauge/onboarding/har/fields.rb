# frozen_string_literal: true

require "json"
require "uri"

module Railgauge
  module Onboarding
    module Har
      # Turns a recorded query, form or JSON body into data for a scenario, with nothing secret left in it.
      module Fields
        PASSWORD_VARIABLE = "RAILGAUGE_PASSWORD" #: String
        PASSWORD = /pass(?:word|wd|phrase|code)?(?![a-z])|pwd/i #: Regexp
        DROPPED = Regexp.union(
          # The client supplies these afresh, or they only defeat a cache.
          /\A(authenticity_token|utf8|_)\z/i,
          /token|secret|api_?key|\bkey\b|signature|session_?id|cookie|authorization|otp|csrf|jwt/i,
          /card_?number|cvc|cvv/i
        ) #: Regexp

        #: (String) -> Literal::data
        def self.of_query(text) = of_pairs(URI.decode_www_form(Traffic::Target.escape(text)))

        #: (PostData) -> Literal::data
        def self.of_form(post_data)
          # In a body, `#` is text like any other.
          return of_query(post_data.text.gsub("#", "%23")) if post_data.urlencoded?

          of_pairs(post_data.form_params.map { |param| [param.name, value_of(param)] })
        end

        # Nil if it is not JSON after all.
        #: (String) -> Literal::data
        def self.of_json(text)
          without_secrets(JSON.parse(text))
        rescue JSON::ParserError
          nil
        end

        # Browsers do not record a file's content, so an upload gets filler.
        #: (PostData::Param) -> Literal::data
        def self.value_of(param)
          file_name = param.file_name
          return param.value unless file_name
          return "" if file_name.empty?

          Literal::Code.new(source: "user.file(#{Literal.of(File.basename(file_name))}, content: user.paragraph)")
        end

        # As Rack reads them: a name that ends in `[]` is a list, and of any other the last value counts.
        #: (Array[[String, Literal::data]]) -> Literal::data
        def self.of_pairs(pairs)
          fields = {} #: Hash[String, Literal::data]
          pairs.group_by { |name, _value| name }.each do |name, namesakes|
            values = namesakes.map { |_name, value| value }
            fields[name.delete_suffix("[]")] = name.end_with?("[]") ? values : values.last
          end
          without_secrets(fields)
        end

        #: (Literal::data) -> Literal::data
        def self.without_secrets(data)
          case data
          when Array then data.map { |item| without_secrets(item) }
          when Hash
            kept = data.reject { |name, _value| name.match?(DROPPED) }
            kept.to_h { |name, value| [name, name.match?(PASSWORD) ? password_code : without_secrets(value)] }
          else data
          end
        end

        #: () -> Literal::Code
        def self.password_code = Literal::Code.new(source: "ENV.fetch(#{PASSWORD_VARIABLE.dump})")
        private_class_method :value_of, :of_pairs, :without_secrets, :password_code
      end
    end
  end
end
