# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Tests
      # A value of a request that cannot be sent as the test had it. probe/tasks/tests/values.rb tells them apart.
      class Part < Reading
        defaults label: "", column: "", text: nil, room: nil, name: "", type: nil, choices: [], fields: {}

        # @rbs!
        #   type value = Part | Row::cell | Array[value]

        # | kind     | Stands for                                                  |
        # | fields   | A Hash of `fields`                                          |
        # | row      | The `column` of the row with that `label`                   |
        # | unique   | A `text` that must be new, of at most `room` characters     |
        # | prose    | A `text` that may be any, of at most `room` characters      |
        # | either   | One of the `choices`: a column's old value, and its new one |
        # | upload   | A file, whose `text` is in Base64, or nil if it is large    |
        # | password | The account's password                                      |
        # | number   | The simulated user's number, as part of an address          |
        # | token    | A token that the app has issued                             |
        # | secret   | Any other credential                                        |
        attr_reader :kind #: String
        attr_reader :label #: String
        attr_reader :column #: String
        attr_reader :text #: String?
        attr_reader :room #: Integer?
        attr_reader :name #: String
        attr_reader :type #: String?
        attr_reader :choices #: Array[Row::cell]
        attr_reader :fields #: Hash[String, value]

        #: (untyped) -> value
        def self.read(stored)
          case stored
          when Array then stored.map { |item| read(item) }
          when Hash then from_stored(stored.merge("fields" => stored["fields"]&.transform_values { |each| read(each) }))
          else stored
          end
        end

        # What it holds at any depth, each under the name of its field.
        #: (value, ?String) -> Array[[String, Part | Row::cell]]
        def self.leaves(value, name = "")
          return value.flat_map { |item| leaves(item, name) } if value.is_a?(Array)
          return [[name, value]] unless value.is_a?(Part) && value.kind == "fields"

          value.fields.flat_map { |key, inner| leaves(inner, key) }
        end

        #: () -> bool
        def varied? = %w[unique prose either].include?(kind)

        # Of an upload.
        #: () -> String
        def content = text.to_s.unpack1("m").to_s
      end
    end
  end
end
