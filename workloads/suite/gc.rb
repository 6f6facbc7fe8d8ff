# frozen_string_literal: true

# Most objects die young, and some replace old ones in a large heap, so minor and major collections both have work.
Node = Struct.new(:left, :right, :label)
DEPTH = 7
SIZE = 2**(DEPTH + 1) - 1

def tree(depth)
  depth.zero? ? Node.new(nil, nil, "x" * 48) : Node.new(tree(depth - 1), tree(depth - 1), [depth])
end

def size(node)
  node ? 1 + size(node.left) + size(node.right) : 0
end

old = Array.new(400) { tree(DEPTH) }
turn = 0
run_benchmark do
  young = Array.new(8) { tree(DEPTH) }
  raise "a young tree lost nodes" unless young.all? { |each| size(each) == SIZE }

  old[(turn += 1) % old.size] = young.last
end
raise "an old tree lost nodes" unless old.all? { |each| size(each) == SIZE }
