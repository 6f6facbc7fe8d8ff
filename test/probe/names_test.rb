# frozen_string_literal: true

require "test_helper"

module Railgauge
  # The probe shares a process with the app, whose classes may have any name.
  class ProbeNamesTest < Test
    # These run with no app.
    FILES = Dir.glob("#{ROOT}/probe/**/*.rb") - %W[#{ROOT}/probe/describe.rb #{ROOT}/probe/malloc_version.rb]
    AT_TOP_LEVEL = /^(?:(?:class|module|def|include) +(\S+)|([A-Z]\w*) += )/
    DEFINITION = /^ *(?:(?:class|module) +([A-Z]\w*)|([A-Z]\w*) += )/

    # Benchmark is the stand-in for benchmark-ips, and an app's seeds call Railgauge.
    def test_the_probe_defines_nothing_else_at_the_top_level
      names = sources.values.flat_map { |source| source.scan(AT_TOP_LEVEL) }
      assert_equal %w[Benchmark Railgauge RailgaugeProbe], names.flatten.compact.uniq.sort
    end

    # `defined?(Jobs)` is true of an app's Jobs as well.
    def test_the_probe_asks_for_its_own_parts_by_their_full_names
      own = sources.values.flat_map { |source| source.scan(DEFINITION) }.flatten.compact - ["RailgaugeProbe"]
      assert_empty %w[App Jobs Work] - own
      sources.each { |file, source| assert_empty source.scan(/(?<!_)defined\?\(([A-Z]\w*)/).flatten & own, file }
    end

    private

    def sources = FILES.to_h { |file| [file, File.read(file, encoding: "UTF-8")] }
  end
end
