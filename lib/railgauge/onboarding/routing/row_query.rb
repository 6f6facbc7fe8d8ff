# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Routing
      # Writes the `records` that fill some parameters. The last of them names the row, and the others its parents.
      class RowQuery
        # Few enough for `init` to try them all.
        MOST_ROWS = 100 #: Integer

        # @rbs @parameters: Array[Parameter]
        # @rbs @report: RouteReport
        # @rbs @model: Model

        # A word from the text of each row.
        #: (Model) -> Hash[String, String]
        def self.words_of(model)
          rows = "#{model.visible_among(model.name)}.reorder(:#{model.key}).limit(#{MOST_ROWS})"
          {"#{model.word}_word" => "#{rows}.filter_map { |row| row.#{model.field}.to_s[/[[:alpha:]]{4,}/] }"}
        end

        #: (Array[Parameter], RouteReport) -> void
        def initialize(parameters, report)
          @parameters = parameters
          @report = report
          @model = parameters.fetch(-1).model
        end

        # Each of these is one declaration by name. The same name always stands for the same Ruby.
        #: () -> Hash[String, String]
        def of_anyone = {name => code(@model.visible_among(@model.name))}

        # Nil if the rows belong to no account.
        #: () -> Hash[String, String]?
        def of_owner
          rows = @model.owned || owned_through_parent
          {"own_#{name}" => code(@model.visible_among(rows))} if rows
        end

        private

        #: () -> String
        def name = @parameters.map(&:word).join("_and_")

        #: () -> String?
        def owned_through_parent
          @model.parents.each do |association, class_name|
            owned = @report.model_named(class_name)&.owned
            return "#{@model.name}.where(#{association}: #{owned})" if owned && class_name != @model.name
          end
          nil
        end

        #: (String) -> String
        def code(rows) = "#{rows}#{joins}.reorder(:#{@model.key}).limit(#{MOST_ROWS})#{mapping}"

        # They leave out the rows that lack a parent.
        #: () -> String
        def joins
          chains = @parameters.filter_map { |parameter| chain_to(parameter.model) }.reject(&:empty?).uniq
          chains.map { |first, second| ".joins(#{second ? "#{first}: :#{second}" : ":#{first}"})" }.join
        end

        #: () -> String
        def mapping
          return ".filter_map(&:#{@parameters.fetch(0).reader})" if @parameters.one?

          ".map { |row| [#{@parameters.map { |parameter| value_of(parameter) }.join(", ")}] }"
        end

        #: (Parameter) -> String
        def value_of(parameter)
          chain = chain_to(parameter.model)
          holder = chain ? ["row", *chain] : [parameter.model.name, "first"]
          [*holder, parameter.reader].join(".")
        end

        # The `belongs_to` that lead from a row to that model, two at most.
        #: (Model) -> Array[String]?
        def chain_to(model)
          return [] if model == @model

          direct = association_to(model, from: @model)
          return [direct] if direct

          @model.parents.each do |association, class_name|
            onward = @report.model_named(class_name)&.then { |parent| association_to(model, from: parent) }
            return [association, onward] if onward
          end
          nil
        end

        #: (Model, from: Model) -> String?
        def association_to(model, from:)
          names = from.parents.select { |_association, class_name| class_name == model.name }.keys
          (names & model.words).first || names.first
        end
      end
    end
  end
end
