# frozen_string_literal: true

module RailgaugeProbe
  # Stacks in the form that the C extension gives them: frames, then a parent, frame and line for each node, then costs by node.
  class Tree
    def initialize
      @frames = {}
      @nodes = {}
      @costs = Hash.new { |costs, node| costs[node] = [0.0, 0.0] }
    end

    # A frame is a name, a file and a first line. The root is node 0.
    def child(parent, frame, line)
      @nodes[[parent, @frames[frame] ||= @frames.size, line.to_i]] ||= @nodes.size + 1
    end

    def add(node, seconds, idle)
      @costs[node][0] += seconds
      @costs[node][1] += seconds if idle
    end

    def to_h
      {"frames" => @frames.keys, "nodes" => @nodes.keys.flatten, "costs" => @costs.map { |node, costs| [node, *costs] }}
    end
  end
end
