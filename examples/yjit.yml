# Does YJIT make the forum faster?
workloads:
  forum: {builtin: forum}

variants:
  plain: {jit: off}
  yjit: {jit: yjit}
