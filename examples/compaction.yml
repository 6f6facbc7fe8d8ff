# Does compacting the heap after boot make a Rails app faster?
workloads:
  posts: {builtin: rails-posts}

variants:
  plain: {}
  compacted: {after_boot: GC.compact}
