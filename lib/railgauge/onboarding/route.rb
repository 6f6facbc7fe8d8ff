# frozen_string_literal: true

module Railgauge
  module Onboarding
    # One route of a Rails app, as probe/tasks/routes.rb reports it.
    class Route < Reading
      defaults spec: "", action: "", format: nil, values: {}, links: 0

      PARAMETER = /[:*]([a-z_]\w*)/i #: Regexp

      # Such as "GET" or "GET|POST". Empty if it takes any.
      attr_reader :verb #: String
      # As `rails routes` shows it, such as "/posts/:id(.:format)".
      attr_reader :spec #: String
      # Without its optional parts, such as "/posts/:id".
      attr_reader :path #: String
      attr_reader :controller #: String
      # Empty if the path supplies it.
      attr_reader :action #: String
      # Whether the action exists, in a controller that is the app's and not a gem's.
      attr_reader :own #: bool
      # The format of its answer, if it has only one.
      attr_reader :format #: String?
      # For the parameters that its defaults or constraints settle.
      attr_reader :values #: Hash[String, String]
      # How many links lead to it from the home page.
      attr_reader :links #: Integer

      #: () -> String
      def name = "#{controller}_#{action}"

      # Such as "posts#show".
      #: () -> String
      def target = "#{controller}##{action}"

      #: (String) -> bool
      def takes?(method) = verb.empty? || verb.include?(method)

      #: () -> bool
      def json? = format == "json"

      # The names of those in its path.
      #: () -> Array[String]
      def parameters = path.scan(PARAMETER).flatten.compact
    end
  end
end
