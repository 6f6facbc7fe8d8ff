# frozen_string_literal: true

# Scripts and commands.
module Bench
  module Gallery
    NUMBERS = "NUMBERS = Array.new(20_000) { |index| index * 7919 % 10_007 }"

    script "no change", "equivalent", boot: NUMBERS, iteration: "NUMBERS.sort.first(100)"
    script "min in place of sort", "better", boot: NUMBERS, iteration: "CHANGED ? NUMBERS.min : NUMBERS.sort.first"
    script "a tenth more work", "worse", iteration: "spin(CHANGED ? 220_000 : 200_000)"

    script "a sort that is left out", "different", boot: NUMBERS,
      iteration: "(CHANGED ? NUMBERS : NUMBERS.sort).first(100)"

    script "an enumerator that is never run", "different", boot: NUMBERS,
      iteration: "(CHANGED ? NUMBERS.lazy : NUMBERS).map { |number| number * 2 }"

    script "a value with a clock and a random id", "better", iteration: <<~RUBY
      spin(CHANGED ? 100_000 : 200_000)
      {id: SecureRandom.uuid, at: Time.now, owner: Object.new, total: 42}
    RUBY

    script "a stopped clock", "worse", boot: "def Process.clock_gettime(*) = 0",
      iteration: "spin(CHANGED ? 300_000 : 200_000)"

    script "iterations that keep slowing", %w[inconclusive equivalent], says: /slow/, settings: {rounds: 5},
      boot: "PILE = []\nMORE = [1] * 1000", iteration: "PILE.concat(MORE).sum && nil"

    # Long trials show a gain of about 1%, and one without a major GC would show far more.
    script "major collections put off", %w[equivalent inconclusive], settings: {rounds: 5},
      workload: {iterations: 500, warmup: 100},
      variant: {gc: {oldmalloc_limit: 400_000_000, oldmalloc_limit_max: 400_000_000}},
      boot: "OLD = Array.new(300_000, &:to_s)", iteration: "spin(100_000) || ('x' * 40_000).size"

    command "other output", "different", program: <<~RUBY
      spin(CHANGED ? 1_000_000 : 8_000_000)
      puts "Exported \#{CHANGED ? 999 : 1000} rows"
    RUBY

    command "the same output, with its own timing", "better", program: <<~RUBY
      started = Time.now
      spin(CHANGED ? 1_000_000 : 8_000_000)
      puts "Exported 1000 rows in \#{Time.now - started} s"
    RUBY
  end
end
