# Which of Ruby 4.0's JITs helps where?
workloads:
  some: {suite: core, only: [liquid-render, hashes]}

matrix:
  ruby: "4.0"
  jit: [off, yjit, zjit]
