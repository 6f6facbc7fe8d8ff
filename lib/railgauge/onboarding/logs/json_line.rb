# frozen_string_literal: true

require "json"

module Railgauge
  module Onboarding
    module Logs
      # The fields of the JSON object on a line, at any depth, under plain names: `http.statusCode` is "statuscode".
      class JsonLine
        # @rbs!
        #   type json = String | Integer | Float | bool | nil | Array[json] | Hash[String, json]

        # What a visitor sent may use any name.
        FOREIGN = %w[params parameters headers respheaders cookies session].freeze #: Array[String]

        # @rbs @fields: Hash[String, json]

        # Nil if the line does not end in an object.
        #: (String) -> JsonLine?
        def self.of(line)
          start = line.index('{"') || line.index("{")
          object = JSON.parse(System::Utf8.scrubbed(line.byteslice(start..).to_s)) if start
          new(object) if object
        rescue JSON::ParserError
          nil
        end

        #: (Hash[String, json]) -> void
        def initialize(object)
          @fields = {}
          objects = [object]
          objects.each { |next_object| objects.concat(add(next_object)) }
        end

        # That of the first of these names that has text or a number.
        #: (Array[String]) -> String?
        def text(names)
          value = @fields.values_at(*names).find { |field| field.is_a?(String) || field.is_a?(Integer) }
          value&.to_s
        end

        #: (String) -> json
        def [](name) = @fields[name]

        private

        # Gives the objects within it. The outermost field of each name counts.
        #: (Hash[String, json]) -> Array[Hash[String, json]]
        def add(object)
          object.filter_map do |key, value|
            name = key.scrub.rpartition(".").last.downcase.delete("_@")
            @fields[name] ||= value
            value if value.is_a?(Hash) && !FOREIGN.include?(name)
          end
        end
      end
    end
  end
end
