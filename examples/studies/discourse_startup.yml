# How soon does Discourse answer its first request under each Ruby?
# It needs an installation of Discourse 1.8 beside Railgauge's checkout. Name its database under `env`.
rounds: {exactly: 6}

workloads:
  discourse:
    app: ../../../discourse
    preset: discourse
    env: {DISCOURSE_HOSTNAME: localhost, DISCOURSE_DB_NAME: discourse}
    mode: startup

matrix:
  ruby: ["2.3", "2.4", "2.5", "2.6"]
