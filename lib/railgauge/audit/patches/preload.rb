# frozen_string_literal: true

module Railgauge
  module Audit
    module Patches
      # Adds a `preload` to the call that builds a relation. Unlike `includes`, that never changes the relation's own
      # query.
      class Preload
        # @rbs @source: Search::Code::Source?
        # @rbs @site: Profiles::Surveyed::Site

        # Such as ":user, topic: :category".
        #: (Array[Array[String]]) -> String
        def self.arguments(paths)
          by_first = paths.reject(&:empty?).group_by { |path| path.fetch(0) }
          below = by_first.transform_values { |own| own.map { |path| path.drop(1) }.reject(&:empty?) }
          leaves, branches = below.partition { |_name, rest| rest.empty? }
          (leaves.map { |name, _rest| ":#{name}" } + branches.map { |name, rest| "#{name}: #{value(rest)}" }).join(", ")
        end

        #: (Array[Array[String]]) -> String
        def self.value(paths)
          inner = arguments(paths)
          return "[#{inner}]" if paths.uniq(&:first).size > 1

          inner.start_with?(":") ? inner : "{#{inner}}"
        end
        private_class_method :value

        #: (Sources, Profiles::Surveyed::Site) -> void
        def initialize(sources, site)
          @source = sources[site.file]
          @site = site
        end

        #: () -> bool
        def possible? = !call.nil?

        # Each path is a chain of associations.
        #: (Array[Array[String]]) -> Array[Search::Code::Edit]
        def edits(paths)
          source = @source
          builder = call
          return [] unless source && builder

          preload = "preload(#{Preload.arguments(paths)})"
          dot = builder.safe_navigation? ? "&." : "."
          return [source.edit(builder.end_offset, builder.end_offset, dot + preload)] if chainable?(builder)

          start = builder.message_loc&.start_offset.to_i
          [source.edit(start, start, preload + dot)]
        end

        private

        # The outermost, if several on the line have its name.
        #: () -> Prism::CallNode?
        def call
          named = @source&.calls_on(@site.line).to_a.select { |one| @site.names.include?(one.name.to_s) }
          named.max_by(&:end_offset)
        end

        # A `where` without arguments gives no relation, and a call without parentheses would take the rest as its own.
        #: (Prism::CallNode) -> bool
        def chainable?(builder)
          return false unless @site.gives_relation && builder.block.nil?

          builder.arguments ? !builder.opening_loc.nil? : builder.name != :where
        end
      end
    end
  end
end
