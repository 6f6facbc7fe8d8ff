# The shape of Rails Ruby Bench's canonical run. For its app too, use `app: PATH` and `preset: discourse` in place of `builtin`.
workloads:
  forum:
    builtin: forum
    mode: throughput
    schedule: isolated
    server: {workers: 10, threads: 6}
    users: 30
    warmup: 1000
    actions: 10000
variants:
  plain: {jit: off}
  two-arenas: {jit: off, env: {MALLOC_ARENA_MAX: 2}}
