# What does a patch to Ruby do, under each of two mallocs? This needs Ruby's source beside Railgauge's.
# For a branch, write `ref: master` and `ref: my-branch` in place of `patch`. `suite: core` runs every workload.
workloads:
  some: {suite: core, only: [rails-posts, liquid-both, arrays-first, hashes, gc]}

matrix:
  ruby:
    plain: {source: ../../ruby}
    patched: {source: ../../ruby, patch: free_slots.patch}
  malloc: [system, jemalloc]
compare: ruby
