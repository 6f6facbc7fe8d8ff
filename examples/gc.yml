# What do slower heap growth and compaction cost?
margin: 3%

x-common: &common
  jit: off

workloads:
  forum: {builtin: forum}

variants:
  plain: *common
  slow-growth:
    <<: *common
    gc: {heap_growth_factor: 1.1}
  compacted:
    <<: *common
    after_boot: GC.compact
