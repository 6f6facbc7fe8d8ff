# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Logs
      # Finds the requests in consecutive stretches of a log.
      #
      # A log may tell of one request twice, as Heroku's has the router's line and the app's. So only one format counts
      # in each stretch.
      class Parser
        # The app's own come first, since only they know the format, and the verb that a form stood for.
        FORMATS = {
          "Rails" => Formats::RailsLines,
          "Lograge" => Formats::KeyValue,
          "JSON lines" => Formats::JsonFields,
          "Heroku's router" => Formats::HerokuRouter,
          "nginx" => Formats::AccessLog,
          "lines wrapped in JSON" => Formats::JsonWrapped
        }.freeze #: Hash[String, singleton(Format)]
        COLOUR = /\e\[[\d;]*m/ #: Regexp

        # The name of the format that counted last.
        attr_reader :format_name #: String?

        # @rbs @formats: Hash[String, Format]

        #: (?Hash[String, singleton(Format)]) -> void
        def initialize(formats = FORMATS)
          @formats = formats.transform_values(&:new)
          @format_name = nil
        end

        # The text is bytes, in whole lines.
        #: (String) -> Array[Entry]
        def read(text)
          lines = (text.include?("\e") ? text.gsub(COLOUR, "") : text).split("\n")
          choose(@formats.transform_values { |format| format.read(lines) })
        end

        # To be asked where the stretches break off.
        #: () -> Array[Entry]
        def take_unfinished
          found = @formats.transform_values(&:take_unfinished)
          name = format_name
          name ? found.fetch(name) : choose(found)
        end

        private

        # The first format that has at least half as much as any other. Only a proxy sees assets, so they do not count.
        #: (Hash[String, Array[Entry]]) -> Array[Entry]
        def choose(found)
          present = found.reject { |_name, entries| entries.empty? }
          return [] if present.empty?

          name = present.one? ? present.keys.fetch(0) : fullest(present)
          @format_name = name
          present.fetch(name)
        end

        #: (Hash[String, Array[Entry]]) -> String
        def fullest(found)
          counts = found.transform_values { |entries| entries.count { |entry| !entry.omission } }
          most = counts.values.max.to_i
          counts.select { |_name, count| 2 * count >= most }.keys.fetch(0)
        end
      end
    end
  end
end
