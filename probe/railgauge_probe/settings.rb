# frozen_string_literal: true

# What the controller asks of this trial: one file for each setting, so that nothing needs a parser.
module RailgaugeProbe
  FOLDER = ENV["RAILGAUGE_PROBE"].freeze

  def self.setting(name)
    path = File.join(FOLDER, "settings", name)
    File.open(path, "r:UTF-8", &:read) if File.exist?(path)
  end

  def self.on?(name)
    setting(name) == "true"
  end

  def self.list(name)
    setting(name).to_s.b.split("\0").map { |item| item.force_encoding("UTF-8") }
  end
end
