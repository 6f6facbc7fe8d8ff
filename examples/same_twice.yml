# Two identical variants: the width of the interval shows how noisy this machine is.
rounds: {exactly: 10}

workloads:
  forum: {builtin: forum}

variants:
  first:
  second:
