#!/usr/bin/env ruby
# frozen_string_literal: true

# A String that grows to ten times its bytes, in as many objects. The truth is the size that Ruby gives for it.
require_relative "support/bench"

SIZES = [100_000, 1_000_000].freeze
# Each makes a String of `size` bytes.
WAYS = {
  "at once" => '"x" * size',
  "by appending" => 'text = +""; (size / 100).times { text << PIECE }; text'
}.freeze
PIECE = 'PIECE = "x" * 100'

def true_bytes(code, size)
  program = "#{PIECE}; size = #{size}; print ObjectSpace.memsize_of((#{code}))"
  Integer(IO.popen([RbConfig.ruby, "-robjspace", "-e", program], &:read))
end

def measure(code, folder)
  script = File.join(folder, "grow.rb")
  File.write(script, %(#{PIECE}\nsize = Integer(ENV["SIZE"])\nrun_benchmark { (#{code}).empty? }\n))
  workload = Railgauge::Workload.script("grow", script, root: folder, bundled: false)
  variants = SIZES.map { |size| Railgauge::Variant.new(name: size.to_s, env: {"SIZE" => size.to_s}) }
  run, _seconds = Bench.run(Bench.experiment(variants, workloads: [workload], primary: %w[allocated_bytes]))
  Railgauge::Analysis::Comparisons.new(run, "grow").all.to_h { |comparison| [comparison.metric, comparison] }
end

WAYS.each do |way, code|
  comparisons = Dir.mktmpdir { |folder| measure(code, folder) }
  bytes = comparisons.fetch("allocated_bytes")
  truths = SIZES.map { |size| true_bytes(code, size) }
  errors = [bytes.baseline_value, bytes.variant_value].zip(truths).map { |read, truth| read / truth - 1 }

  figures = format("off by %+.2f%% and %+.2f%%", *errors.map { |error| error * 100 })
  verdicts = "bytes are #{Bench.describe(bytes)}, objects #{comparisons.fetch("allocations").verdict}"
  met = bytes.worse? && errors.all? { |error| error.abs <= 0.05 }
  Bench.target("#{way}: #{verdicts}; #{figures}; target within 5%", met)
end
