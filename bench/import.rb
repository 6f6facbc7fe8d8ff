#!/usr/bin/env ruby
# frozen_string_literal: true

# Usage: bench/import.rb [PROCESS_RB]
# On 600 made-up files of Rails Ruby Bench with 10,000 requests each: `cohorts` against its process.rb, if that is given; then
# `import`, on those and on ten times as many. It needs GNU time, and 1 GB of disk.
require_relative "support/cost"
require "digest/sha2"
require "json"

module Bench
  FILES = 600

  # Files share their times, which is quicker to write and no quicker to read.
  def self.generate(folder, range)
    random = Random.new(1)
    bodies = Array.new(range.begin.zero? ? FILES : 50) { JSON.generate(Array.new(30) { |user| Array.new((10_000 + user) / 30) { (0.01 - 0.15 * Math.log(1 - random.rand)).round(9) } }) }
    range.each do |index|
      head = JSON.generate(version: 3, settings: {warmup_iterations: 1000, discourse_revision: "5e5e", random_seed: 1, out_file: index}, environment: {RUBY_VERSION: "2.#{index % 10}.0"}, startup: {times: []})
      File.write(format("%s/rails_ruby_bench_%010d.json", folder, index), "#{head.chop},\"requests\":{\"times\":#{bodies[index / 10 * 10 % bodies.size + index % 10]}}}")
    end
  end

  def self.against_process_rb(folder, script)
    runs = Array.new(2) { [[RbConfig.ruby, script], [*RAILGAUGE, "cohorts"]].map { |command| [*cost(folder, *command), Digest::SHA256.file("#{folder}/process_output.json").hexdigest] } }
    File.delete("#{folder}/process_output.json")
    theirs, ours = runs.transpose.map { |same| same.min_by(&:first) }
    target("cohorts prints and writes the same bytes as process.rb", theirs.drop(2) == ours.drop(2))
    target(format("cohorts takes %.1f s and %d MB, and process.rb %.1f s and %d MB; target no more", *ours.first(2), *theirs.first(2)), ours[0] <= theirs[0] && ours[1] <= theirs[1])
  end

  Dir.mktmpdir do |folder|
    generate(data = FileUtils.mkdir_p("#{folder}/data").first, 0...FILES)
    against_process_rb(data, File.expand_path(ARGV.first)) if ARGV.first
    seconds, size = cost(folder, *RAILGAUGE, "import", "data", "--out", "small")
    target(format("import with its page takes %.1f s and %d MB; target 15 s and 300 MB", seconds, size), seconds <= 15 && size <= 300)
    generate(data, FILES...10 * FILES)
    longer, larger = cost(folder, *RAILGAUGE, "import", "data", "--out", "large")
    target(format("ten times the data takes %.1f times as long, and %.1f times the memory; target about 10, and far less", longer / seconds, larger / size), longer / seconds <= 12 && larger / size <= 5)
    page = File.size("#{folder}/large/report.html") / 1e6
    target(format("its page has %.2f MB; target 3", page), page < 3)

    finished, = run(experiment([PLAIN, YJIT], workloads: [FORUM.with(actions: 400, warmup: 50)], max_rounds: 5))
    Store::RunFolder.new("#{folder}/usual").create(finished)
    seconds = Array.new(3) { cost(folder, *RAILGAUGE, "report", "usual", "--output", "usual.html").first }.sort[1]
    target(format("the page of 5 rounds on the forum is written in %.2f s; target 1", seconds), seconds < 1)
  end
end
