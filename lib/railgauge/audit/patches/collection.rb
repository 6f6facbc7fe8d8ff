# frozen_string_literal: true

module Railgauge
  module Audit
    module Patches
      # Turns a template's `each` around a lone `render` into one render of a collection.
      class Collection
        # What may stand between the loop's code and the render's, and around the loop.
        BEFORE_RENDER = /\A\s*-?%>\s*<%=\s*\z/ #: Regexp
        AFTER_RENDER = /\A\s*-?%>\s*<%-?\s*(?:end|\})\z/ #: Regexp
        OPENING = /<%-?\s*\z/ #: Regexp
        CLOSING = /\A\s*-?%>/ #: Regexp
        ONE_PARAMETER = /\A\|\s*([a-z_]\w*)\s*\|\z/ #: Regexp
        # A local of these is the same whether it is worked out once or for each item.
        STEADY = /(?:_read|constant_path|\A(?:symbol|string|integer|true|false|nil|self|implicit))_node\z/ #: Regexp

        # @rbs @source: Search::Code::Source
        # @rbs @line: Integer

        # The line is that of the `render`.
        #: (Search::Code::Source, Integer) -> void
        def initialize(source, line)
          @source = source
          @line = line
        end

        #: () -> Search::Code::Edit?
        def edit
          render = @source.calls_on(@line).find { |call| call.name == :render && call.receiver.nil? && call.block.nil? }
          loop = @source.calls_around(render).last if render
          items = loop&.receiver
          return unless render && loop && items && loop.name == :each && !loop.safe_navigation?

          item = item_of(loop, render)
          arguments = arguments_for(render, item, @source.text_of(items)) if item
          replacement(loop, "<%= render #{arguments}") if arguments
        end

        private

        # The name of the block's parameter, if the render is all that the block holds.
        #: (Prism::CallNode, Prism::CallNode) -> String?
        def item_of(loop, render)
          block = loop.block
          parameters = block.parameters if block.is_a?(Prism::BlockNode)
          return unless parameters && @source.between(parameters.end_offset, render.start_offset).match?(BEFORE_RENDER)
          return unless @source.between(render.end_offset, loop.end_offset).match?(AFTER_RENDER)

          @source.text_of(parameters)[ONE_PARAMETER, 1]
        end

        #: (Prism::CallNode, String) -> Search::Code::Edit?
        def replacement(loop, text)
          opening = @source.between(0, loop.start_offset).scrub[OPENING]
          closed = @source.between(loop.end_offset, @source.text.bytesize).scrub.match?(CLOSING)
          @source.edit(loop.start_offset - opening.bytesize, loop.end_offset, text) if opening && closed
        end

        #: (Prism::CallNode, String, String) -> String?
        def arguments_for(render, item, items)
          first, second, *more = render.arguments&.arguments.to_a
          return if first.nil? || more.any?
          return items if second.nil? && @source.text_of(first) == item

          options = pairs_in(first)
          return with_locals(first, pairs_in(second), item, items) unless options
          return if second || options.keys.sort != %w[locals partial]

          with_locals(options.fetch("partial"), pairs_in(options.fetch("locals")), item, items)
        end

        #: (Prism::Node, Hash[String, Prism::Node]?, String, String) -> String?
        def with_locals(partial, locals, item, items)
          return unless partial.is_a?(Prism::StringNode) && locals

          name = locals.keys.find { |key| text_of(locals.fetch(key)) == item }
          others = locals.except(name.to_s)
          return unless name && others.values.all? { |value| steady?(value, item) }

          listed = others.map { |key, value| "#{key}: #{text_of(value)}" }.join(", ")
          arguments = "partial: #{@source.text_of(partial)}, collection: #{items}, as: :#{name}"
          others.empty? ? arguments : "#{arguments}, locals: {#{listed}}"
        end

        # By key. Nil unless it is a hash whose keys are all plain symbols.
        #: (Prism::Node?) -> Hash[String, Prism::Node]?
        def pairs_in(node)
          return unless node && %i[hash_node keyword_hash_node].include?(node.type)

          pairs = node.compact_child_nodes.filter_map do |pair|
            next unless pair.is_a?(Prism::AssocNode)

            key = pair.key
            next unless key.is_a?(Prism::SymbolNode) && key.unescaped.match?(/\A\w+\z/)

            [key.unescaped, pair.value] #: [String, Prism::Node]
          end
          pairs.to_h if pairs.size == node.compact_child_nodes.size
        end

        # `post:` stands for `post: post`.
        #: (Prism::Node) -> String
        def text_of(value) = @source.text_of(value).delete_suffix(":")

        #: (Prism::Node, String) -> bool
        def steady?(value, item)
          @source.descendants_of(value).all? do |node|
            next node.arguments.nil? && node.block.nil? if node.is_a?(Prism::CallNode)

            node.type.match?(STEADY) && text_of(node) != item
          end
        end
      end
    end
  end
end
