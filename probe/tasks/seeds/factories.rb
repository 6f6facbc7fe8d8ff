# frozen_string_literal: true

require_relative "fake_text"

module RailgaugeProbe
  module Seeds
    # The app's FactoryBot factories. The controller lends `setup` that gem, so the test group need not be installed.
    class Factories
      FILES = "{,test/,spec/}factories{.rb,/**/*.rb}"
      # `attributes` are the names of those that it gives values.
      Factory = Struct.new(:name, :attributes)

      def initialize(summary)
        @summary = summary
        @by_model = {}
        files = Dir.glob(FILES).sort.select { |file| File.binread(file).include?("FactoryBot") }
        define(files) if files.any?
      end

      # Nil if the model has none of its own name, or one that needs more than the app to work.
      def of(model)
        @by_model.fetch(model) { @by_model[model] = find(model) }
      end

      private

      def define(files)
        problem = Problem.of { require "factory_bot" }
        return @summary.problem("factories", problem.cause) if problem
        return if FactoryBot.factories.any?

        FakeText.load_for(files)
        files.each do |file|
          problem = Problem.of { load File.expand_path(file) }
          @summary.problem(file, problem.cause) if problem
        end
      end

      def find(model)
        return unless defined?(FactoryBot)

        names = [model.name.underscore.tr("/", "_"), model.name.demodulize.underscore].map(&:to_sym)
        name = names.find { |candidate| FactoryBot.factories.registered?(candidate) }
        return unless name

        factory = nil
        problem = Problem.of do
          next unless FactoryBot.factories.find(name).build_class == model

          factory = Factory.new(name, FactoryBot.attributes_for(name).keys.map(&:to_s))
        end
        @summary.problem("the factory :#{name}", problem.cause) if problem
        factory
      end
    end
  end
end
