# frozen_string_literal: true

module RailgaugeProbe
  # Stacks in the form that the C extension gives them:
  # frames, then a parent, frame and line for each node, then costs by node.
  class Tree
    def initialize
      @frames = {}
      @nodes = {}
      @wall_seconds = Hash.new(0.0)
      @idle_seconds = Hash.new(0.0)
    end

    # The number of that node, which is made if need be. The root is node 0.
    # A frame is a name, a file and a first line.
    def child(parent, frame, line)
      frame_number = @frames[frame] ||= @frames.size
      @nodes[[parent, frame_number, line.to_i]] ||= @nodes.size + 1
    end

    def add(node, seconds, idle)
      @wall_seconds[node] += seconds
      @idle_seconds[node] += seconds if idle
    end

    def to_h
      costs = @wall_seconds.map { |node, seconds| [node, seconds, @idle_seconds[node]] }
      {"frames" => @frames.keys, "nodes" => @nodes.keys.flatten, "costs" => costs}
    end
  end
end
