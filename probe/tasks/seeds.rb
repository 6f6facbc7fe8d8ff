# frozen_string_literal: true

# What an app's railgauge/seeds.rb loads. It runs in `setup`, and never in a measured process.
require_relative "seeds/steps"

module Railgauge
  def self.seed
    steps = RailgaugeProbe::Seeds::Steps.new
    yield steps
    steps.finish
  end
end
