# frozen_string_literal: true

# Prints the version of the malloc in this Ruby, for Rubies::MallocVersion. It runs in no measured process.
require "fiddle"

POINTER = Fiddle::TYPE_VOIDP

# Nil if no library has it.
def function(name, arguments, result)
  Fiddle::Function.new(Fiddle::Handle::DEFAULT[name], arguments, result)
rescue Fiddle::DLError
  nil
end

def of_jemalloc
  control = function("mallctl", [POINTER, POINTER, POINTER, POINTER, Fiddle::TYPE_SIZE_T], Fiddle::TYPE_INT)
  return unless control

  answer = Fiddle::Pointer.malloc(Fiddle::SIZEOF_VOIDP)
  answer.ptr.to_s if control.call("version", answer, [Fiddle::SIZEOF_VOIDP].pack("L!"), nil, 0).zero?
end

def of_tcmalloc
  version = function("tc_version", [POINTER, POINTER, POINTER], POINTER)
  version && version.call(nil, nil, nil).to_s[/\d.*/]
end

# The number 209 is 2.0.9. Later ones give the last part two digits.
def of_mimalloc
  version = function("mi_version", [], Fiddle::TYPE_INT)
  version && version.call.to_s.match(/(\d)(\d)(\d+)/).captures.map(&:to_i).join(".")
end

puts "railgauge\t#{of_jemalloc || of_tcmalloc || of_mimalloc}"
