#!/usr/bin/env ruby
# frozen_string_literal: true

# Usage: bench/log.rb [MEGABYTES]
# `init --log` on the sample shop, with logs of 1,024 MB whose shares are known: how far off the weights are, the
# peak memory of the process that reads the log, and the time. It needs Linux, GNU time, and twice that much disk.
require_relative "support/cost"
%w[written_logs manual/sample_app manual/sample_log].each { |name| require_relative "../test/support/#{name}" }
require "zlib"

module Bench
  BYTES = Integer(ARGV.first || 1024) * 1024 * 1024
  # By action, a path, and its share of the usable requests in each half of the log.
  TRAFFIC = {
    "products_show" => ["/products/@@@@@@@@@", [50, 33]],
    "products_index" => ["/products", [30, 38]],
    "orders_show" => ["/orders/@@@@@@@@@", [6, 20]],
    "orders_index" => ["/orders", [14, 9]]
  }.freeze
  NOISE = [["GET", "/assets/application-1f3c.css", 200], ["GET", "/up", 200], ["GET", "/wp-login.php", 404]].freeze
  # GNU time would give the largest of all the children, such as the app's own processes.
  WITH_PEAK = 'at_exit { File.write("status", File.read("/proc/self/status")) }; load ARGV.shift'

  # A block of 1,300 requests is written again and again, and no two requests ever have the same id.
  def self.generate(file, format, id_padding: "")
    id = 0
    2.times do |half|
      usable = TRAFFIC.values.flat_map { |path, shares| [["GET", path.sub("@", "#{id_padding}@"), 200]] * shares[half] }
      requests = (usable * 10 + NOISE * 100).shuffle(random: Random.new(half))
      block = WrittenLogs.text(format, requests, at_once: 4)
      BYTES.fdiv(2 * block.bytesize).ceil.times { file.write(block.gsub("@@@@@@@@@") { (id += 1).to_s.rjust(9, "1") }) }
    end
  end

  def self.largest_error(scenario)
    weights = scenario.scan(/^\s*action :(\w+), weight: (\d+)/).to_h.transform_values(&:to_i)
    shares = TRAFFIC.transform_values { |_path, halves| halves.sum / 2.0 }
    errors = (shares.keys | weights.keys).map do |name|
      (100.0 * weights.fetch(name, 0) / weights.values.sum - shares.fetch(name, 0)).abs
    end
    errors.max
  end

  def self.try(folder, what)
    app = "#{folder}/shop"
    FileUtils.rm_rf(app)
    Manual::SampleApp.build(app, with_experiment: false)
    File.open("#{folder}/log", "wb") { |file| yield file }
    seconds, = cost(folder, RbConfig.ruby, "-e", WITH_PEAK, RAILGAUGE.last, "init", app, "--log", "log")
    size = Integer(File.read("#{folder}/status")[/VmHWM:\s*(\d+)/, 1]) / 1024
    error = largest_error(File.read("#{app}/railgauge/scenario.rb"))
    figures = format("weights within %.1f points, %d MB, %.0f s for all of init", error, size, seconds)
    target("#{what}: #{figures}; target 2 points, 200 MB and 300 s", error <= 2 && size < 200 && seconds < 300)
  end

  Dir.mktmpdir do |folder|
    try(folder, "Rails' log") { |file| generate(file, "tagged") }
    try(folder, "nginx's log with ids of 450 bytes, after a line as long as all the rest") do |file|
      (BYTES >> 20).times { file.write("x" * 1024 * 1024) }
      generate(file << "\n", "nginx", id_padding: "x" * 441)
    end
    try(folder, "Lograge's JSON, gzipped") do |file|
      Zlib::GzipWriter.wrap(file, Zlib::BEST_SPEED) { |packed| generate(packed, "lograge_json") }
    end
  end
end
