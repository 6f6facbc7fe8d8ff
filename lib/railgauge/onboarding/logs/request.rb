# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Logs
      # What is kept of a request until the app's router has seen it. Only its path may be personal.
      class Request < Value
        NO_QUERY = Query.harmless("").freeze #: Hash[String, String]

        attr_reader :verb #: String
        attr_reader :path #: String
        attr_reader :query #: Hash[String, String]
        # Empty if the log does not say, as a proxy's does not.
        attr_reader :format #: String

        # The path is copied, since a part of a string can keep the whole in memory.
        #: (Entry) -> Request
        def self.of(entry)
          query = Query.harmless(entry.query)
          format = entry.format.to_s[/\A\w{1,20}\z/] || (entry.format ? "html" : "")
          new(verb: -entry.verb, path: "".b << entry.path, query: query.empty? ? NO_QUERY : query, format: -format)
        end

        # As probe/tasks/recognize.rb reads it.
        #: () -> String
        def line = "#{verb} #{Traffic::Target.escape(path)} #{format}"
      end
    end
  end
end
