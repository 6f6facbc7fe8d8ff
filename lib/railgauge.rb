# frozen_string_literal: true

require_relative "railgauge/version"
require_relative "railgauge/autoload"

# Tells whether a change makes a Ruby program faster or leaner, and how sure that is.
module Railgauge
  # The gem's folder, which also holds the probe and the built-in workloads.
  ROOT = File.expand_path("../..", __FILE__) #: String

  Autoload.folder(self, File.join(ROOT, "lib/railgauge"))

  # The entry point of a scenario file.
  #: () { () [self: Traffic::ScenarioBuilder] -> void } -> Traffic::Scenario
  def self.scenario(&definition) = Traffic::Scenario.define(&definition)
end
