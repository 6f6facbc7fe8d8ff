# What does jemalloc do to time and memory? Needs jemalloc installed.
primary: [time, pss]

workloads:
  forum: {builtin: forum}

variants:
  system: {malloc: system}
  jemalloc: {malloc: jemalloc}
