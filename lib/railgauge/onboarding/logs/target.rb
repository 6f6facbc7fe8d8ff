# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Logs
      # Where the app's router sends a request, as probe/tasks/recognize.rb reports it. It holds nothing of the log's.
      class Target < Reading
        defaults controller: nil, action: nil, redirect: false, extension: nil, format: nil, accept: nil

        attr_reader :verb #: String
        # The route's pattern, with the optional parts that the request had.
        attr_reader :path #: String
        # Nil for a redirect or a mounted app.
        attr_reader :controller #: String?
        attr_reader :action #: String?
        attr_reader :redirect #: bool
        # The format that the path ends in.
        attr_reader :extension #: String?
        # The format that the Accept header asked for instead, and its type. Nil for HTML.
        attr_reader :format #: String?
        attr_reader :accept #: String?

        # Such as "posts#show".
        #: () -> String
        def name = controller ? "#{controller}##{action}" : path

        #: () -> bool
        def read? = verb == "GET" || verb == "HEAD"

        #: () -> Array[String]
        def parameters = path.scan(Route::PARAMETER).flatten.compact
      end
    end
  end
end
