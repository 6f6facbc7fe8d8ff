#!/usr/bin/env ruby
# frozen_string_literal: true

# Usage: bench/response.rb
# The controller's peak memory while two variants answer four users with pages of 50 MB. It needs Linux.
require_relative "support/cost"

module Bench
  PAGE_MB = 50
  # GNU time would give the peak of the largest child.
  PRINT_PEAK = 'at_exit { puts File.read("/proc/self/status")[/VmHWM:\s*(\d+)/, 1] }; load ARGV.shift'

  def self.controller_mb(folder, page_mb)
    File.write("#{folder}/app/config.ru", <<~RUBY)
      page = "<p>a</p>" * (#{page_mb} * 131_072)
      run ->(_env) { [200, {"content-type" => "text/html"}, [page]] }
    RUBY
    arguments = %W[compare app default default --exactly 2 --actions 32 --warmup 0 --out run-#{page_mb}]
    output = cost(folder, RbConfig.ruby, "-e", PRINT_PEAK, RAILGAUGE.last, *arguments).last
    Integer(output.lines.last) / 1024
  end

  Dir.mktmpdir do |folder|
    Dir.mkdir("#{folder}/app")
    empty, large = [0, PAGE_MB].map { |page_mb| controller_mb(folder, page_mb) }
    target("the controller peaks at #{large} MB with pages of #{PAGE_MB} MB, and #{empty} MB with empty ones; " \
      "target 6 pages more", large - empty <= 6 * PAGE_MB)
  end
end
