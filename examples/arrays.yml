# Ruby 3.2 keeps a small array inside its object (Feature 18634). What does that do to reading and writing one?
workloads:
  arrays: {builtin: arrays}

matrix:
  ruby: ["3.1", "3.2"]
