# JRuby against CRuby, once the JVM has warmed up. That takes a while in every trial.
workloads:
  hashes: {builtin: hashes}

matrix:
  ruby: [ruby, jruby]
