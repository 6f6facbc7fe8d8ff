# frozen_string_literal: true

# Railgauge's code inside the measured process, loaded with `ruby -r`. It keeps to Ruby 2.0's syntax and loads no
# library, since even json could clash with the app's lock file. docs/architecture.md describes its records.
module RailgaugeProbe
  FOLDER = ENV["RAILGAUGE_PROBE"]

  # What the controller asks of this trial: one file for each setting, so that nothing needs a parser.
  def self.setting(name)
    path = File.join(FOLDER, "settings", name)
    File.open(path, "r:UTF-8", &:read) if File.exist?(path)
  end

  def self.list(name)
    setting(name).to_s.split("\0")
  end
end

%w[record failure jit collector heap proof listener].each { |part| require_relative "railgauge_probe/#{part}" }

RailgaugeProbe::Jit.forbid_others(RailgaugeProbe.setting("jit"))
RailgaugeProbe::Collector.before_boot
