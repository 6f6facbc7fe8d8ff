# Does compacting the heap after boot make a Rails app faster?
workloads:
  forum: {builtin: forum, mode: latency}

variants:
  plain: {ruby: "3.4", jit: off}
  compacted: {ruby: "3.4", jit: off, after_boot: GC.compact}
