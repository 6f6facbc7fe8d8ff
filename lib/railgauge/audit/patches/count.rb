# frozen_string_literal: true

module Railgauge
  module Audit
    module Patches
      # Lets the database count or test a relation's rows. `size`, `any?` and `empty?` still use records that are
      # loaded.
      class Count
        # These load a relation, by what does not.
        ON_RELATION = {length: "size", present?: "any?", blank?: "empty?"}.freeze #: Hash[Symbol, String]
        LOADERS = %i[to_a to_ary load records].freeze #: Array[Symbol]
        AFTER_LOADER = ON_RELATION.merge(
          {size: "size", count: "size", any?: "any?", empty?: "empty?", none?: "empty?"}
        ).freeze #: Hash[Symbol, String]

        # @rbs @source: Search::Code::Source?
        # @rbs @load: Profiles::Surveyed::Load

        #: (Sources, Profiles::Surveyed::Load) -> void
        def initialize(sources, load)
          @source = sources[load.file]
          @load = load
        end

        # Empty unless one call on the line is that of the load.
        #: () -> Array[Search::Code::Edit]
        def edits
          source = @source
          return [] unless source

          found = source.calls_on(@load.line).filter_map { |call| edit_of(call, source) if plain?(call) }
          found.one? ? found : []
        end

        private

        #: (Prism::CallNode, Search::Code::Source) -> Search::Code::Edit?
        def edit_of(call, source)
          receiver = call.receiver
          loader = receiver if receiver.is_a?(Prism::CallNode) && LOADERS.include?(receiver.name) && plain?(receiver)
          name = (loader ? AFTER_LOADER : ON_RELATION)[call.name]
          return unless name && relation?(loader ? loader.receiver : receiver, nil_fails: call.name == :length)

          source.edit((loader || call).message_loc&.start_offset.to_i, call.end_offset, name)
        end

        #: (Prism::CallNode) -> bool
        def plain?(call) = call.arguments.nil? && call.block.nil? && !call.safe_navigation?

        # A variable may hold nil at other times, which only `present?`, `blank?` and `to_a` would take.
        #: (Prism::Node?, nil_fails: bool) -> bool
        def relation?(node, nil_fails:)
          return nil_fails && node&.type.to_s.end_with?("variable_read_node") unless node.is_a?(Prism::CallNode)

          site = @load.sites.first
          !site.nil? && site.file == @load.file && site.names.include?(node.name.to_s) && !node.safe_navigation?
        end
      end
    end
  end
end
