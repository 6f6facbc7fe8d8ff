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

  def self.on?(name)
    setting(name) == "true"
  end

  def self.list(name)
    setting(name).to_s.split("\0")
  end

  # Applies what the variant wants done once the app or script has loaded.
  def self.finish_boot
    code = setting("after_boot")
    TOPLEVEL_BINDING.eval(code, "after_boot") if code
    Collector.after_boot
  end
end

%w[platform record failure jit collector heap proof listener].each { |part| require_relative "railgauge_probe/#{part}" }

RailgaugeProbe::Jit.forbid_others(RailgaugeProbe.setting("jit"))
RailgaugeProbe::Collector.before_boot
