# frozen_string_literal: true

# One operation on each of 10,000 arrays of ten elements. Whether Ruby keeps those inside the object shows here.
COUNT = 10_000
ARRAYS = Array.new(COUNT) { |index| Array.new(10) { |place| index + place } }
FIRSTS = COUNT * (COUNT - 1) / 2

# Each gives a number that depends on all of its work. A `while` loop adds the least of its own.
def first(arrays)
  index = sum = 0
  while index < COUNT
    sum += arrays[index].first
    index += 1
  end
  sum
end

def last(arrays)
  index = sum = 0
  while index < COUNT
    sum += arrays[index].last
    index += 1
  end
  sum
end

def set(arrays, place, value)
  index = 0
  while index < COUNT
    arrays[index][place] = value
    index += 1
  end
  arrays[value % COUNT][place]
end

def sum_of_each(arrays)
  sum = 0
  arrays.each { |array| array.each { |element| sum += element } }
  sum
end

def check(found, expected)
  raise "got #{found}, not #{expected}" unless found == expected
end

turn = 0
case ARGV.fetch(0)
when "first" then run_benchmark { check(first(ARRAYS), FIRSTS) }
when "last" then run_benchmark { check(last(ARRAYS), FIRSTS + 9 * COUNT) }
when "each" then run_benchmark { check(sum_of_each(ARRAYS), 10 * FIRSTS + 45 * COUNT) }
when "set-first", "set-last"
  place = (ARGV[0] == "set-first") ? 0 : -1
  run_benchmark { check(set(ARRAYS, place, turn += 1), turn) }
  check(ARRAYS.count { |array| array[place] == turn }, COUNT)
end
