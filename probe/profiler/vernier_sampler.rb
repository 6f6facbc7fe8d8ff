# frozen_string_literal: true

module RailgaugeProbe
  # Samples the wall time of every thread. A thread that does no action counts only while it runs.
  module VernierSampler
    MICROSECONDS = 500

    class << self
      def prepare
        require "vernier"
      end

      def start
        @collector = Vernier::Collector.new(:wall, interval: MICROSECONDS, gc: false)
        @collector.start
      end

      def stop
        result = @collector.stop
        tree = Tree.new
        result.threads.each_value { |thread| add(tree, thread, result.stack_table) }
        tree.to_h
      end

      private

      def add(tree, thread, table)
        nodes = {}
        root = tree.child(0, ["(thread #{thread[:name].to_s.sub(/ \(\d+\)\z/, "")[0, 40]})", nil, nil], 0)
        thread[:samples].each_with_index do |stack, index|
          node = nodes[stack] ||= table.stack(stack).frames.reverse.reduce(root) { |parent, frame| tree.child(parent, describe(frame.func, table), frame.line) }
          tree.add(node, thread[:weights][index] * MICROSECONDS / 1e6, thread[:sample_categories][index] != 0)
        end
      end

      def describe(function, table)
        (@described ||= {})[function.idx] ||= [function.label, function.filename, table.func_first_lineno(function.idx)]
      end
    end
  end
end
