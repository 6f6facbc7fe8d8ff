# frozen_string_literal: true

module Railgauge
  # Measures the chance that a t test of no true change is significant at one or more looks, however small that is.
  # Each experiment is drawn so that one look, chosen at random, is significant. Weighing it by one over the count of
  # its significant looks undoes that choice. Run as a program, it prints the figures in the docs.
  class CrossingSimulation
    def initialize(looks)
      @looks = looks
      @random = Random.new(1)
      # A t statistic is significant if the rounds, as a vector, have a squared cosine above this with all ones.
      @least_cosines = looks.rounds.to_h do |count|
        square = Stats::StudentT.critical(looks.level, count - 1)**2
        [count, square / (square + count - 1)]
      end
    end

    def risk(experiments)
      rounds = @looks.rounds
      weights = Array.new(experiments) { |index| 1.0 / [crossings(changes_for(rounds[index % rounds.size])), 1].max }
      (1 - @looks.level) * rounds.size * weights.sum / experiments
    end

    private

    def crossings(changes)
      sum = squares = 0.0
      changes.each_with_index.count do |change, index|
        sum += change
        squares += change * change
        least = @least_cosines[index + 1]
        least && sum * sum > least * squares * (index + 1)
      end
    end

    def changes_for(look)
      draws = Array.new(@looks.rounds.last) { Runs.normal(@random) }
      significant(draws.first(look)) + draws.drop(look)
    end

    # Turns them towards all ones, and keeps their length.
    def significant(draws)
      count = draws.size
      mean = draws.sum / count
      squares = draws.sum { |draw| draw * draw }
      sine = squared_sine(count)
      shift = Math.sqrt(squares * (1 - sine) / count)
      shrink = Math.sqrt(squares * sine / (squares - count * mean * mean))
      draws.map { |draw| shift + (draw - mean) * shrink }
    end

    def squared_sine(count)
      least = @least_cosines.fetch(count)
      loop do
        sine = (1 - least) * @random.rand**(2.0 / (count - 1))
        return sine if @random.rand < Math.sqrt(least / (1 - sine))
      end
    end
  end
end

if $PROGRAM_NAME == __FILE__
  require_relative "../../lib/railgauge"
  require_relative "../support/runs"

  experiments = Integer(ARGV.fetch(0, 20_000))
  [4, 5, 10, 30, 60, 200, 1000].each do |max_rounds|
    risks = [1, 10, 10_000].map do |comparisons|
      looks = Railgauge::Stats::Looks.for(max_rounds:, comparisons:)
      format("%.2f%% (%d)", Railgauge::CrossingSimulation.new(looks).risk(experiments) * comparisons * 100, comparisons)
    end
    puts "#{max_rounds} rounds, by comparisons: #{risks.join(", ")}"
  end
end
