# What have the Rubies since 3.1, and their JITs, done for a Rails app? Each is compared with 3.1 without a JIT.
rounds: 6

workloads:
  forum: {builtin: forum, mode: latency}

variants:
  "3.1": {ruby: "3.1", jit: off}
  "3.1 YJIT": {ruby: "3.1", jit: yjit}
  "3.2": {ruby: "3.2", jit: off}
  "3.3": {ruby: "3.3", jit: off}
  "3.3 YJIT": {ruby: "3.3", jit: yjit}
  "3.4": {ruby: "3.4", jit: off}
  "3.4 YJIT": {ruby: "3.4", jit: yjit}
  "4.0": {ruby: "4.0", jit: off}
  "4.0 YJIT": {ruby: "4.0", jit: yjit}
  "4.0 ZJIT": {ruby: "4.0", jit: zjit}
