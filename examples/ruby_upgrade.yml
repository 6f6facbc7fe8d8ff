# What does the next Ruby do for a Rails app? Rails turns YJIT on under both. `railgauge rubies install 3.4.8` gets a Ruby.
workloads:
  forum: {builtin: forum}

matrix:
  ruby: ["3.3", "3.4"]
