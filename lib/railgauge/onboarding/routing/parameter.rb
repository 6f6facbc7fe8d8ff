# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Routing
      # What a parameter of a route stands for: a model, and the method of its rows that gives the value.
      class Parameter < Value
        WHOLE = "to_param" #: String
        # These are only there to be read, after the parameter that finds the row.
        DECORATION = /\A(title|slug|name|subject)\z/ #: Regexp

        attr_reader :name #: String
        attr_reader :model #: Model
        attr_reader :reader #: String

        # Nil if it is not understood. `previous` is the parameter before it.
        #: (String, Route, RouteReport, Parameter?) -> Parameter?
        def self.find(name, route, report, previous)
          prefixed = by_prefix(name, route, report)
          return prefixed if prefixed && name.end_with?("_id")

          segment = route.path[%r{([\w-]+)/[~@]?[:*]#{name}\b}, 1]&.tr("-", "_")
          nearby = [report.model_called(segment), report.model_of(route)].compact
          return nearby.first&.then { |model| new(name:, model:, reader: WHOLE) } if name == "id"

          decoration(name, route, previous) || by_column(name, nearby) || by_name(name, report) ||
            prefixed || by_handle(name, report)
        end

        # Such as `:post_id` or `:category_name`. It may name an association of the controller's model.
        #: (String, Route, RouteReport) -> Parameter?
        def self.by_prefix(name, route, report)
          word, _, column = name.rpartition("_")
          model = report.model_called(word) || report.model_named(report.model_of(route)&.parents&.[](word))
          return unless model

          new(name:, model:, reader: (column != "id" && model.columns.include?(column)) ? column : WHOLE)
        end

        # Such as `:title` in "/s/:id/:title".
        #: (String, Route, Parameter?) -> Parameter?
        def self.decoration(name, route, previous)
          return unless previous && name.match?(DECORATION) && route.path.include?(":#{previous.name}/:#{name}")

          column = ([name, "title", "name"] & previous.model.columns).first
          return unless column && previous.name.match?(/(\A|_)id\z/)

          previous.with(name:, reader: (column == "slug") ? column : "#{column}.to_s.parameterize")
        end

        # Such as `:tag`.
        #: (String, RouteReport) -> Parameter?
        def self.by_name(name, report)
          model = report.model_called(name)
          new(name:, model:, reader: model.columns.include?(name) ? name : WHOLE) if model
        end

        #: (String, Array[Model]) -> Parameter?
        def self.by_column(name, models)
          model = models.find { |candidate| candidate.columns.include?(name) }
          new(name:, model:, reader: name) if model
        end

        # Such as `:username`, if only one model has that.
        #: (String, RouteReport) -> Parameter?
        def self.by_handle(name, report)
          holders = report.models.select { |model| model.handles.include?(name) }
          accounts = holders.select { |model| model.name == report.account&.model }
          by_column(name, holders.one? ? holders : accounts)
        end
        private_class_method :by_prefix, :decoration, :by_name, :by_column, :by_handle

        # Itself, and what else a row may be found by, since an app may build its paths without `to_param`.
        #: () -> Array[Parameter]
        def readings
          return [self] unless reader == WHOLE

          [self, *model.handles.map { |handle| with(reader: handle) }]
        end

        # For the name of a list.
        #: () -> String
        def word = (reader == WHOLE) ? model.word : "#{model.word}_#{reader[/\w+/]}".sub(/\A(\w+)_\1\z/, '\1_name')
      end
    end
  end
end
