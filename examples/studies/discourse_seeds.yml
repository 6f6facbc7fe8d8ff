# Does the seed of the actions change which Ruby wins?
# It needs an installation of Discourse 1.8 beside Railgauge's checkout. Name its database under `env`.
seeds: [1, 2, 3, 4]
rounds: 4

workloads:
  discourse:
    app: ../../../discourse
    preset: discourse
    env: {DISCOURSE_HOSTNAME: localhost, DISCOURSE_DB_NAME: discourse}
    jobs: enqueue
    mode: latency
    warmup: 40
    actions: 60

matrix:
  ruby: ["2.3", "2.6"]
