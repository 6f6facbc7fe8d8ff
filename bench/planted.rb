#!/usr/bin/env ruby
# frozen_string_literal: true

# Whether a planted 5% slowdown is called worse in time, on a quiet machine and beside a bursty neighbour.
require_relative "support/bench"

module Bench
  TRIES = 3
  # Both variants have the wrapper, and one spins for a share of the time that Rails took.
  PLANT = <<~RUBY
    Rails.application.singleton_class.prepend(Module.new do
      def call(env)
        started = Process.clock_gettime(Process::CLOCK_MONOTONIC)
        response = super
        now = Process.clock_gettime(Process::CLOCK_MONOTONIC)
        deadline = now + (now - started) * %s
        nil while Process.clock_gettime(Process::CLOCK_MONOTONIC) < deadline
        response
      end
    end)
  RUBY
  NEIGHBOUR = <<~RUBY
    random = Random.new(Integer(ARGV[0]))
    loop do
      deadline = Time.now + random.rand(0.05..0.5)
      Array.new(10_000) { |number| number.to_s } while Time.now < deadline
      sleep(random.rand(0.2..1.5))
    end
  RUBY

  def self.beside(count)
    commands = Array.new(count) do |seed|
      System::Command.new(argv: [RbConfig.ruby, "-e", NEIGHBOUR, seed.to_s], env: {})
    end
    neighbours = commands.map { |command| System::Child.new(command, output: File::NULL) }
    yield
  ensure
    neighbours&.each(&:stop)
  end

  shares = {"plain" => 0.0, "slower" => 0.05}
  variants = shares.map { |name, share| PLAIN.with(name:, after_boot: format(PLANT, share)) }
  {"quiet" => 0, "beside a bursty neighbour" => 1}.each do |setting, neighbours|
    (1..TRIES).each do |seed|
      finished, seconds = beside(neighbours) { run(experiment(variants, seed:)) }
      found = primary(finished)
      target(
        "#{setting}: #{describe(found)} and #{seconds.round} s; target worse in 120 s, with +5 inside",
        found.worse? && seconds <= 120 && (found.low..found.high).cover?(1.05)
      )
    end
  end
end
