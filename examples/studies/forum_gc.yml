# How much time is the GC's, and what do its settings buy? The margins also ask for its pauses.
rounds: 8
margin: {default: 2%, minor_pause_max: 20%}

workloads:
  forum: {builtin: forum, mode: latency, actions: 500}

x-ruby: &ruby {ruby: "3.4", jit: off}

variants:
  plain: *ruby
  no-gc: {<<: *ruby, gc: {disabled: true}}
  roomy:
    <<: *ruby
    gc: {heap_0_init_slots: 1_000_000, heap_1_init_slots: 300_000, heap_2_init_slots: 200_000, malloc_limit: 64_000_000, malloc_limit_max: 128_000_000}
  slow-growth: {<<: *ruby, gc: {heap_growth_factor: 1.1}}
