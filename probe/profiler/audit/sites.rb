# frozen_string_literal: true

module RailgaugeProbe
  module Audit
    # Finds the program's own call on the stack.
    module Sites
      ROOT = "#{RailgaugeProbe.setting("root")}/"
      LIBRARIES = "#{ROOT}vendor/"
      # A scope's body serves many callers.
      IN_CLASS_BODY = /<(?:class|module):/
      # Each derives a relation of its own, and loads that.
      FINDERS = %w[find find_by find_by! first first! last last! take take! find_each find_in_batches].freeze
      OTHER_BUILDERS = %w[all unscoped merge except only].freeze
      SCOPES = Hash.new do |scopes, model|
        names = model.singleton_methods.select do |name|
          model.method(name).source_location.to_a.first.to_s.end_with?("scoping/named.rb")
        end
        scopes[model] = names.map(&:to_s)
      end

      class << self
        # Its file and line, and the name of the method that it calls. Nil if the program is not on the stack.
        def nearest
          frames = caller_locations(1)
          index = frames.index { |frame| own?(frame) }
          return unless index

          callee = frames.first(index).reverse.find { |frame| !frame.path.to_s.start_with?(File.dirname(__dir__)) }
          [path_of(frames[index]).sub(ROOT, ""), frames[index].lineno, callee&.base_label]
        end

        # The same for a call that makes a relation of the model, with the names that it may have in the source, and
        # whether the relation is what it returns. Nil if no patch could be put there.
        def of_relation(model)
          file, line, name = nearest
          return [file, line, SCOPES[model], true] if name == "scope"
          return [file, line, [name], true] if builders.include?(name) || SCOPES[model].include?(name)

          [file, line, [name], false] if FINDERS.include?(name)
        end

        def of_reader(association)
          file, line, name = nearest
          [file, line, [name], true] if name == association.to_s
        end

        private

        def builders
          @builders ||= ::ActiveRecord::QueryMethods.public_instance_methods.map(&:to_s) + OTHER_BUILDERS
        end

        def own?(frame)
          path = path_of(frame)
          path.start_with?(ROOT) && !path.start_with?(LIBRARIES) && IN_CLASS_BODY !~ frame.label
        end

        def path_of(frame)
          (frame.absolute_path || frame.path).to_s
        end
      end
    end
  end
end
