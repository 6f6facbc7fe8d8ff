# frozen_string_literal: true

# Small hashes with symbol keys, as options and rows are, and a large one with string keys, as an index is.
WORDS = Array.new(2000) { |index| "word-#{index * 7919 % 1000}".freeze }.freeze
DEFAULTS = {limit: 10, offset: 0, order: :id, strict: false}.freeze

def small
  sum = 0
  1000.times do |index|
    row = DEFAULTS.merge(offset: index, page: 2)
    row[:limit] += row.delete(:page)
    sum += row.fetch(:limit) + row[:offset] + row.size
  end
  sum
end

def large
  counts = Hash.new(0)
  WORDS.each { |word| counts[word] += 1 }
  counts.count { |word, count| count == 2 && counts.key?(word) }
end

run_benchmark do
  found = [small, large]
  raise "got #{found}" unless found == [16 * 1000 + 999 * 1000 / 2, 1000]
end
