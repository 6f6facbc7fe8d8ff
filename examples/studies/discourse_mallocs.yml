# Do jemalloc and tcmalloc serve more of Discourse than glibc's malloc does?
# It needs an installation of Discourse 1.8 beside Railgauge's checkout. Name its database under `env`.
rounds: {exactly: 6}
primary: [throughput, pss]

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

matrix:
  ruby: "2.5"
  malloc: [system, jemalloc, tcmalloc]
