# frozen_string_literal: true

module RailgaugeProbe
  module Holders
    # What one object refers to by a name, and how large it is. Any object but a core container may be a proxy,
    # which loads records or raises at every method. So those are asked through Ruby's own.
    module Edges
      SLOT_BYTES = 40
      ELEMENT_BYTES = 8
      # A key, a value and a hash code, with their share of the index.
      ENTRY_BYTES = 32
      # In a larger Hash, keys are data and not names.
      MOST_NAMED_KEYS = 32
      NAME = /\A\w{1,40}\z/
      LABELS = Hash.new { |labels, name| labels[name] = ".#{name}".freeze }
      KEY_LABELS = Hash.new { |labels, key| labels[key] = (NAME =~ key) ? "[:#{key}]".freeze : Place::ELEMENT }

      VARIABLES = Kernel.instance_method(:instance_variables)
      VARIABLE = Kernel.instance_method(:instance_variable_get)
      EACH_MEMBER = Struct.instance_method(:each_pair)
      MODULE = [:name, :constants, :autoload?, :const_get, :class_variables, :class_variable_get].map do |name|
        [name, Module.instance_method(name)]
      end.to_h

      class << self
        if UnboundMethod.method_defined?(:bind_call)
          def ask(object, method, &block)
            method.bind_call(object, &block)
          end

          def ask_for(name, object, method)
            method.bind_call(object, name)
          end
        else
          def ask(object, method, &block)
            method.bind(object).call(&block)
          end

          def ask_for(name, object, method)
            method.bind(object).call(name)
          end
        end

        # Containers go by their lengths, which grow evenly, while the room that they reserve doubles now and then.
        def bytes_of(object)
          case object
          when String then SLOT_BYTES + plain(object, String).bytesize
          when Array then SLOT_BYTES + plain(object, Array).length * ELEMENT_BYTES
          when Hash then SLOT_BYTES + plain(object, Hash).length * ENTRY_BYTES
          else ObjectSpace.memsize_of(object)
          end
        end

        # Whether `each` may have missed some.
        def hidden_in?(object)
          !(Array === object || Hash === object || Struct === object)
        end

        def name_of(owner)
          ask(owner, MODULE[:name])
        end

        # Yields each with its label.
        def each(object, &block)
          variables_of(object).each { |name| yield ask_for(name, object, VARIABLE), LABELS[name] }
          case object
          when Array then plain(object, Array).each { |element| yield element, Place::ELEMENT }
          when Hash then each_in_hash(object, &block)
          when Struct then ask(object, EACH_MEMBER) { |name, value| yield value, LABELS[name] }
          when Module then each_in_module(object, &block)
          when Proc then each_in_closure(object, &block)
          when Thread then each_in_thread(object, &block)
          end
        end

        def each_constant(owner)
          ask_for(false, owner, MODULE[:constants]).each do |name|
            next if ask_for(name, owner, MODULE[:autoload?])

            quietly { yield MODULE[:const_get].bind(owner).call(name, false), name }
          end
        end

        private

        # A subclass may have methods of its own, so it is copied. To bind each method would take twice as long.
        def plain(object, kind)
          object.instance_of?(kind) ? object : kind.new.replace(object)
        end

        def variables_of(object)
          hidden_in?(object) ? ask(object, VARIABLES) : object.instance_variables
        end

        # It goes through a copy, since no other thread could add a key while `each` is under way.
        def each_in_hash(hash)
          contents = plain(hash, Hash).flatten
          named = contents.size <= 2 * MOST_NAMED_KEYS
          0.step(contents.size - 1, 2) do |index|
            key = contents[index]
            yield key, Place::ELEMENT
            yield contents[index + 1], (named && Symbol === key) ? KEY_LABELS[key] : Place::ELEMENT
          end
          yield hash.default_proc, ".default_proc"
        end

        def each_in_module(owner)
          each_constant(owner) { |value, name| yield value, "::#{name}" }
          ask_for(false, owner, MODULE[:class_variables]).each do |name|
            quietly { yield ask_for(name, owner, MODULE[:class_variable_get]), LABELS[name] }
          end
        end

        def each_in_closure(closure)
          file, line = closure.source_location
          return unless file

          # The block of a method in C has no binding.
          quietly do
            scope = closure.binding
            scope.local_variables.each do |name|
              yield scope.local_variable_get(name), ".closure(#{File.basename(file)}:#{line}).#{name}"
            end
          end
        end

        def each_in_thread(thread)
          thread.keys.each { |key| yield thread[key], "[:#{key}]" }
          thread.thread_variables.each { |key| yield thread.thread_variable_get(key), "[:#{key}]" }
        end

        # What cannot be read by its name is found later, without one.
        def quietly
          yield
        rescue StandardError, ScriptError
          nil
        end
      end
    end
  end
end
