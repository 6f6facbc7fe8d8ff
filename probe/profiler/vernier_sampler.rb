# frozen_string_literal: true

module RailgaugeProbe
  # Samples the wall time of every thread. A thread that does no action counts only while it runs.
  module VernierSampler
    MICROSECONDS = 500
    # Vernier's category for a sample that neither waits nor is stalled.
    RUNNING = 0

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
        result.threads.each_value { |thread| add_thread(tree, thread, result.stack_table) }
        tree.to_h
      end

      private

      def add_thread(tree, thread, table)
        root = tree.child(0, [thread_label(thread), nil, nil], 0)
        nodes = Hash.new { |known, stack| known[stack] = add_stack(tree, root, table.stack(stack), table) }
        thread[:samples].each_with_index do |stack, index|
          seconds = thread[:weights][index] * MICROSECONDS / 1e6
          idle = thread[:sample_categories][index] != RUNNING
          tree.add(nodes[stack], seconds, idle)
        end
      end

      # Without the number that Vernier adds, which differs from process to process.
      def thread_label(thread)
        name = thread[:name].to_s.sub(/ \(\d+\)\z/, "")
        "(thread #{name[0, 40]})"
      end

      # Gives the innermost node.
      def add_stack(tree, root, stack, table)
        stack.frames.reverse.reduce(root) do |parent, frame|
          tree.child(parent, describe(frame.func, table), frame.line)
        end
      end

      def describe(function, table)
        @described ||= {}
        @described[function.idx] ||= [function.label, function.filename, table.func_first_lineno(function.idx)]
      end
    end
  end
end
