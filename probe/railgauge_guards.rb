# frozen_string_literal: true

# What every Ruby process of the user's loads first, so that none of them reaches the user's data.
if ENV["RAILGAUGE_PROBE"]
  %w[settings record jit guards inheritance].each { |part| require_relative "railgauge_probe/#{part}" }

  RailgaugeProbe::Inheritance.pass_on
  RailgaugeProbe::Guards.start
end
