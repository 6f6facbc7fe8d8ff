# Ruby 3.2 keeps an array's elements inside its object. This asks the report behind that change again.
# Beside Railgauge's checkout it needs one of mame/optcarrot, and Ruby's source without its spec and test folders.
# Both Rubies need RDoc 6.4.0.
rounds: 12
margin: {default: 2%, peak_rss: 5%}

workloads:
  rails: {builtin: rails-posts}
  rails-memory: {builtin: rails-posts, iterations: 2000, mode: memory, primary: peak_rss}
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
    primary: peak_rss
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
