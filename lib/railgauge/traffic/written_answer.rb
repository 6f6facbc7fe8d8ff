# frozen_string_literal: true

require "json"
require "uri"

module Railgauge
  module Traffic
    # Reads the arguments of a scenario's `outside`.
    module WrittenAnswer
      #: (Request::argument, Request::argument | URI::Generic, Request::options) -> Outside::Answer
      def self.read(verb, url, options)
        fields = options.to_h { |name, value| [name.to_s, value.is_a?(String) ? value : as_data(value)] }
        refuse_json_text(fields["json"])
        Outside::AnswerReader.new(fields, recorded: false).read(verb.to_s, url.is_a?(Regexp) ? url : url.to_s)
      end

      # As JSON would give it, with strings for symbols.
      #: (Request::argument) -> Outside::tree
      def self.as_data(value)
        JSON.parse(JSON.generate([value])).fetch(0)
      rescue JSON::JSONError
        raise InputError.new("an answer has data that JSON cannot hold", hint: "give bytes as `body:`")
      end

      # The app would get one long string.
      #: (Outside::tree) -> void
      def self.refuse_json_text(json)
        return unless json.is_a?(String) && Outside::Content.json(json)

        raise InputError.new("`json` takes data, and this is JSON already", hint: "use `body:`, or `JSON.parse`")
      end
      private_class_method :as_data, :refuse_json_text
    end
  end
end
