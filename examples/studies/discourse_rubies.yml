# What did the Rubies from 2.3 to 2.6 do for Discourse under load? Each is compared with 2.3.
# It needs an installation of Discourse 1.8 beside Railgauge's checkout. Name its database under `env`.
rounds: {exactly: 6}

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
  ruby: ["2.3", "2.4", "2.5", "2.6"]
