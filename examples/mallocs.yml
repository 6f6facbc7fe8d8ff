# Which malloc serves most, in the least memory? They differ under threads, so this needs concurrent load.
primary: [throughput, pss]
rounds: 10

workloads:
  forum: {builtin: forum, mode: throughput}

matrix:
  malloc: [system, jemalloc, tcmalloc, mimalloc]
