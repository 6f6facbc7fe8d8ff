# frozen_string_literal: true

module RailgaugeProbe
  module Holders
    # Where paths start. An object belongs to the first of the shortest paths that reach it.
    module Roots
      # Reading some of Ruby's own warns, or opens a file.
      GLOBAL = /\A\$(?!FILENAME|KCODE|IGNORECASE)[a-zA-Z]\w*\z/
      OWN = /\ARailgaugeProbe\b/

      class << self
        # Yields each object with its label.
        def each_named(&block)
          modules.each { |owner, name| yield owner, name unless OWN =~ name }
          Edges.each_constant(Object) { |value, name| yield value, name.to_s }
          global_variables.grep(GLOBAL).each do |name|
            yield eval(name.to_s), name.to_s # standard:disable Security/Eval -- Ruby has no other way to read one
          end
          (Thread.list - [Thread.current]).each { |thread| yield thread, label_of(thread) }
        end

        # Such as finalizers, and what C extensions have registered. The stack among them is the walk's own.
        def each_of_the_vm
          ObjectSpace.reachable_objects_from_root.each do |kind, objects|
            next if kind == "machine_context"

            objects.each { |object| yield object, "(Ruby's #{kind})" }
          end
        end

        # What the probe keeps is none of the program's.
        def own
          modules.select { |_owner, name| OWN =~ name }.map(&:first) << Thread.current
        end

        private

        def modules
          named = ObjectSpace.each_object(Module).map { |owner| [owner, Edges.name_of(owner)] }
          named.select { |_owner, name| name && !name.start_with?("#") }
        end

        # The threads of one pool share theirs.
        def label_of(thread)
          return "Thread.main" if thread == Thread.main

          name = thread.name if thread.respond_to?(:name)
          name ? "Thread(#{name.sub(/[-\s_]*\d+\z/, "")})" : "Thread"
        end
      end
    end
  end
end
