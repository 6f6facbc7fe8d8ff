# frozen_string_literal: true

require_relative "bench"

module Bench
  # A process that works and allocates in bursts, for about a quarter of the time.
  module Neighbour
    PROGRAM = <<~RUBY
      random = Random.new(1)
      loop do
        deadline = Time.now + random.rand(0.05..0.5)
        Array.new(10_000) { |number| number.to_s } while Time.now < deadline
        sleep(random.rand(0.2..1.5))
      end
    RUBY

    def self.beside
      command = Railgauge::System::Command.new(argv: [RbConfig.ruby, "-e", PROGRAM], env: {})
      neighbour = Railgauge::System::Child.new(command, output: File::NULL)
      yield
    ensure
      neighbour&.stop
    end
  end
end
