# frozen_string_literal: true

require "json"
require "uri"

module Railgauge
  module Onboarding
    module Har
      # Turns a recorded query, form or JSON body into data for a scenario, with nothing secret left in it.
      class Fields
        PASSWORD_VARIABLE = "RAILGAUGE_PASSWORD" #: String
        PASSWORD_CODE = "ENV.fetch(#{PASSWORD_VARIABLE.dump})".freeze #: String
        # Such as `season_pass`.
        OTHER_PASS = /(?<!user|login|account|new|old|current)[_-]pass\]?\z/i #: Regexp
        # The client supplies these afresh, or they only defeat a cache.
        NEEDLESS = /\A(authenticity_token|utf8|_)\z/i #: Regexp
        # As in `auth[email]`, which a sign-in needs.
        WHO = /\[(email|login|username|name|title)\]\z/i #: Regexp

        # The names of the fields that it has left out as secrets.
        attr_reader :left_out #: Array[String]

        # @rbs @secrets: System::Secrets

        # A value that holds one of these secrets is left out under any name.
        #: (System::Secrets) -> void
        def initialize(secrets)
          @secrets = secrets
          @left_out = []
        end

        #: (String) -> Literal::data
        def of_query(text) = of_pairs(URI.decode_www_form(Traffic::Target.escape(text)))

        #: (PostData) -> Literal::data
        def of_form(post_data)
          # In a body, `#` is text like any other.
          return of_query(post_data.text.gsub("#", "%23")) if post_data.urlencoded?

          of_pairs(post_data.form_params.map { |param| [param.name, value_of(param)] })
        end

        # Nil if it is not JSON after all.
        #: (String) -> Literal::data
        def of_json(text)
          without_secrets(JSON.parse(text))
        rescue JSON::ParserError
          nil
        end

        private

        # Browsers do not record a file's content, so an upload gets filler.
        #: (PostData::Param) -> Literal::data
        def value_of(param)
          file_name = param.file_name
          return param.value unless file_name
          return "" if file_name.empty?

          Literal::Code.new(source: "user.file(#{Literal.of(File.basename(file_name))}, content: user.paragraph)")
        end

        # As Rack reads them: a name that ends in `[]` is a list, and of any other the last value counts.
        #: (Array[[String, Literal::data]]) -> Literal::data
        def of_pairs(pairs)
          fields = {} #: Hash[String, Literal::data]
          pairs.group_by { |name, _value| name }.each do |name, namesakes|
            values = namesakes.map { |_name, value| value }
            fields[name.delete_suffix("[]")] = name.end_with?("[]") ? values : values.last
          end
          without_secrets(fields)
        end

        # `within` has the names of the fields that the data lies in.
        #: (Literal::data, ?within: String) -> Literal::data
        def without_secrets(data, within: "")
          case data
          when Array then data.reject { |item| holds_secret?(item) }.map { |item| without_secrets(item, within:) }
          when Hash then fields_without_secrets(data.reject { |name, _value| name.match?(NEEDLESS) }, within)
          else holds_secret?(data) ? nil : data
          end
        end

        #: (Hash[String, Literal::data], String) -> Hash[String, Literal::data]
        def fields_without_secrets(fields, within)
          kept = {} #: Hash[String, Literal::data]
          fields.each do |name, value|
            whole_name = within.empty? ? name : "#{within}[#{name}]"
            if password?(name, value)
              kept[name] = password_code
            elsif secret?(whole_name, value)
              @left_out |= [whole_name]
            else
              kept[name] = without_secrets(value, within: whole_name)
            end
          end
          kept
        end

        # A switch such as `post[private]=1` gives nothing away, and changes what the app does.
        #: (String, Literal::data) -> bool
        def secret?(name, value)
          return true if holds_secret?(value)
          return false if value.is_a?(Hash) || name.match?(WHO)

          System::Masking::Names.secret?(name) && !System::Masking::Values.switch?(value.to_s.scrub)
        end

        #: (String, Literal::data) -> bool
        def password?(name, value)
          return false if value.is_a?(Hash) || name.scrub.match?(OTHER_PASS)

          System::Masking::Names.password?(name.scrub.split("[").last.to_s)
        end

        #: (Literal::data) -> bool
        def holds_secret?(value) = value.is_a?(String) && @secrets.scrub(value) != value.scrub

        #: () -> Literal::Code
        def password_code = Literal::Code.new(source: PASSWORD_CODE)
      end
    end
  end
end
