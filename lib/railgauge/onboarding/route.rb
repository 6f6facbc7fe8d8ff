# frozen_string_literal: true

module Railgauge
  module Onboarding
    # One route of a Rails app, as probe/tasks/routes.rb reports it.
    class Route < Reading
      defaults action: "", ids: [], param: nil, fields: []

      # Such as "GET", or "GET|POST".
      attr_reader :verb #: String
      # Without its optional parts, such as "/posts/:id".
      attr_reader :path #: String
      attr_reader :controller #: String
      # Empty if the path supplies it.
      attr_reader :action #: String
      # Whether the controller is the app's, and not a gem's.
      attr_reader :own #: bool
      # Of some records of the controller's model, if it has one.
      attr_reader :ids #: Array[String]
      # The key under which a form sends that model's fields.
      attr_reader :param #: String?
      # Those of its text fields that are safe to change.
      attr_reader :fields #: Array[String]

      #: () -> String
      def name = "#{controller}_#{action}"

      # Whether every part of its path is known.
      #: () -> bool
      def fillable?
        unknown = ids.empty? ? path : path.sub(":id", "")
        !unknown.match?(/[:*]/)
      end
    end
  end
end
