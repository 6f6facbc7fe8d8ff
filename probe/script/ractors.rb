# frozen_string_literal: true

module RailgaugeProbe
  # Runs a script's block in several Ractors at once, on the terms that ruby-bench's scripts expect.
  module Ractors
    COUNT = Integer(RailgaugeProbe.setting("ractors"))
    # Ruby 4.0 has renamed it.
    RESULT = Ractor.method_defined?(:value) ? :value : :take

    # The block gets the count, and then copies of the `ractor_args`. An iteration's value is those of all Ractors.
    def self.iteration(block, options)
      arguments = options.fetch(:ractor_args, [])
      return proc { block.call(0, *copy_of(arguments)) } if COUNT.zero?

      proc do
        ractors = Array.new(COUNT) { Ractor.new(COUNT, *arguments, &block) }
        ractors.map(&RESULT)
      end
    end

    # A block may change what it is given. A Ractor too gets no copy of what can be shared.
    def self.copy_of(value)
      return value if Ractor.shareable?(value)

      case value
      when Array then value.map { |item| copy_of(item) }
      when Hash then value.transform_values { |item| copy_of(item) }
      else value.dup
      end
    end

    Warning[:experimental] = false
    ENV["RUBY_BENCH_RACTOR_HARNESS"] = "1"
  end
end
