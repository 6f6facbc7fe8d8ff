# Do the mallocs differ as they did in 2018, if glibc loses its thread cache and jemalloc keeps its free pages?
# It needs an installation of Discourse 1.8 beside Railgauge's checkout. Name its database under `env`.
rounds: {exactly: 5}

workloads:
  discourse:
    app: ../../../discourse
    preset: discourse
    env: {DISCOURSE_HOSTNAME: localhost, DISCOURSE_DB_NAME: discourse}
    jobs: enqueue
    mode: throughput
    server: {workers: 2, threads: 6}
    users: 12
    warmup: 100
    actions: 200

variants:
  system: {ruby: "2.5"}
  no-thread-cache: {ruby: "2.5", env: {GLIBC_TUNABLES: glibc.malloc.tcache_count=0}}
  jemalloc-keeping: {ruby: "2.5", malloc: jemalloc, env: {MALLOC_CONF: "dirty_decay_ms:-1,muzzy_decay_ms:-1"}}
