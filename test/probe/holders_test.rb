# frozen_string_literal: true

require "test_helper"

module Railgauge
  class HoldersTest < Test
    LEAKS = File.join(FIXTURES, "leaks.rb")
    # The probe's own thread asks, as it does in a trial.
    PROGRAM = <<~RUBY
      ask = -> { Thread.new { RailgaugeProbe::Holders.report["holders"] }.value }
      play = -> { 200.times { churn; LEAKS.each_key { |path| leak(path) } if ARGV.any? } }
      2.times { play.call; ask.call }
      play.call
      puts JSON.generate("holders" => ask.call, "paths" => LEAKS.keys)
    RUBY

    def test_each_kind_of_leak_is_laid_on_its_holder
      found = walk("leaking")
      holders = found["holders"].select { |_path, bytes| bytes >= 800 }
      assert_equal found["paths"].sort, holders.map { |path, _| found["paths"].find { |own| path.end_with?(own) } || path }.sort
      assert_equal [1600, 0], holders.assoc("Audit::STATS[:slow]").drop(1)
      assert_equal 400, holders.assoc("EVENTS").last
      assert holders.assoc("Thread.main[:trail]")
      assert(holders.any? { |path, _| path.match?(/\ACOUNTER\.closure\(leaks\.rb:\d+\)\.calls\z/) })
    end

    def test_a_bounded_cache_gains_nothing
      assert_empty(walk["holders"].select { |_path, bytes| bytes >= 800 })
    end

    private

    def walk(*arguments)
      libraries = ["json", LEAKS, "#{ROOT}/probe/profiler/holders"].map { |library| "-r#{library}" }
      JSON.parse(IO.popen([RbConfig.ruby, *libraries, "-e", PROGRAM, *arguments], &:read))
    end
  end
end
