# Ruby 3.2 keeps an array's elements inside its object. This asks the report behind that change again.
# It needs Ruby's source and a checkout of mame/optcarrot beside Railgauge's, and RDoc 6.4.0 in both Rubies.
rounds: 5

workloads:
  rails: {builtin: rails-posts, iterations: 10000}
  rails-memory: {builtin: rails-posts, iterations: 10000, mode: memory, primary: peak_rss}
  rdoc:
    dir: ../../../ruby
    command:
      - ruby
      - -e
      - >-
        gem "rdoc", "6.4.0"; require "rdoc/rdoc"; require "tmpdir";
        Dir.mktmpdir { |out| RDoc::RDoc.new.document(["--ri", "--op", File.join(out, "doc"), "."]) }
    checksum: 'Total: +(\d+)'
    mode: memory
    iterations: 1
    warmup: 0
    primary: [time, peak_rss]
  optcarrot:
    dir: ../../../optcarrot
    command: [ruby, bin/optcarrot, --benchmark, examples/Lan_Master.nes]
    extract: {fps: {pattern: 'fps: (\S+)', better: higher}}
    checksum: 'checksum: (\d+)'
    iterations: 1
    warmup: 0
    primary: fps
  liquid: {builtin: liquid}
  arrays: {builtin: arrays}

matrix:
  ruby: ["3.1", "3.2"]
  malloc: [system, jemalloc]
compare: ruby
