#!/usr/bin/env ruby
# frozen_string_literal: true

# Usage: bench/import.rb [PROCESS_RB | --csv]
# `import` of CSV files up to its limits, which is all that --csv does.
# Then, on 600 made-up files of Rails Ruby Bench with 10,000 requests each: `cohorts` against its process.rb, if that
# is given; then `import`, on those and on ten times as many. It needs GNU time, and 1 GB of disk.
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
    # Versions of json spell floats and empty lists differently, so both have the same one.
    same_json = Dir.glob("#{__dir__}/../vendor/bundle/ruby/#{RbConfig::CONFIG["ruby_version"]}/gems/json-*/lib").map { |path| "-I#{path}" }
    runs = Array.new(2) { [[RbConfig.ruby, *same_json, script], [*RAILGAUGE, "cohorts"]].map { |command| [*cost(folder, *command), Digest::SHA256.file("#{folder}/process_output.json").hexdigest] } }
    File.delete("#{folder}/process_output.json")
    theirs, ours = runs.transpose.map { |same| same.min_by(&:first) }
    target("cohorts prints and writes the same bytes as process.rb", theirs.drop(2) == ours.drop(2))
    target(format("cohorts takes %.1f s and %d MB, and process.rb %.1f s and %d MB; target no more", *ours.first(2), *theirs.first(2)), ours[0] <= theirs[0] && ours[1] <= theirs[1])
  end

  # What importing a CSV costs, with its report and page. The sizes are of workloads, variants and rows of each.
  def self.csv_cost(folder, *sizes)
    random = Random.new(1)
    workloads, variants, rows = sizes.map { |size| [*1..size] }
    name = "csv-#{sizes.join("-")}"
    lines = workloads.product(rows, variants).map do |workload, _row, variant|
      "w#{workload},v#{variant},#{random.rand(1.0..1.1).round(4)}\n"
    end
    File.write("#{folder}/#{name}.csv", "workload,variant,value\n#{lines.join}")
    cost(folder, *RAILGAUGE, "import", "#{name}.csv", "--out", name).first(2)
  end

  def self.csv_growth(folder, what, small, large)
    factor = large.reduce(:*).fdiv(small.reduce(:*))
    before, after = [small, large].map { |sizes| csv_cost(folder, *sizes) }
    figures = format("%.1f s and %d MB, then %.1f s and %d MB", *before, *after)
    linear = after.zip(before).all? { |larger, smaller| larger / smaller <= 1.3 * factor }
    target("a CSV with #{what} takes #{figures}; target about #{factor.round} times", linear)
  end

  Dir.mktmpdir do |folder|
    csv_growth(folder, "20 variants by 2,000 rows, then 20,000", [1, 20, 2000], [1, 20, 20_000])
    csv_growth(folder, "16 variants by 2,000 rows, then 64", [1, 16, 2000], [1, 64, 2000])
    csv_growth(folder, "32 workloads of 64 variants, then 256", [32, 64, 4], [256, 64, 4])
    exit if ARGV.first == "--csv"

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
