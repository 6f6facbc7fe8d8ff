# frozen_string_literal: true

require_relative "railgauge/version"
require_relative "railgauge/autoload"

# Tells whether a change makes a Ruby program faster or leaner, and how sure that is.
module Railgauge
  # @rbs!
  #   interface _Output
  #     def puts: (String) -> void
  #     def write: (String) -> void
  #   end

  # The gem's folder, which also holds the probe and the built-in workloads.
  ROOT = File.expand_path("../..", __FILE__).force_encoding("UTF-8").freeze #: String

  Autoload.folder(self, File.join(ROOT, "lib/railgauge"))

  # The entry point of a scenario file.
  #: () { () [self: Traffic::ScenarioBuilder] -> void } -> Traffic::Scenario
  def self.scenario(&definition) = Traffic::Scenario.define(&definition)

  # Measures a block within this process, and prints one line unless `out` is nil.
  #: (?String?, ?runs: Integer?, ?out: _Output?) { () -> void } -> Library::Measurement
  def self.measure(label = nil, runs: nil, out: $stdout, &block)
    measurement = Library::Measurement.of(runs:, &block)
    out&.puts(label.nil? ? measurement.to_s : "#{label}: #{measurement}")
    measurement
  end

  # Profiles a block within this process, and prints its top methods unless `out` is nil.
  # `folder` gets the files of `railgauge profile`.
  #: (?runs: Integer?, ?exact: bool, ?folder: String?, ?out: _Output?) { () -> void } -> Profiles::Profile
  def self.profile(runs: nil, exact: false, folder: nil, out: $stdout, &block)
    profile = Library::BlockProfile.of(runs:, exact:, &block)
    Profiles::Files.write(folder, Profiles::Files.profile(profile)) if folder
    out&.write(Profiles::Terminal.profile(profile))
    profile
  end
end
