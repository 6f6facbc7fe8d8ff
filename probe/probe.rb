# frozen_string_literal: true

# Railgauge's code inside the measured process, loaded with `ruby -r`. It keeps to Ruby 2.0's syntax and loads no
# library, since even json could clash with the app's lock file. docs/architecture.md describes its records.
require_relative "railgauge_probe/settings"

module RailgaugeProbe
  # Applies what the variant wants done once the app or script has loaded.
  def self.finish_boot
    code = setting("after_boot")
    TOPLEVEL_BINDING.eval(code, "after_boot") if code
    Secrets.tell_variables
    Collector.after_boot
    Database::Latency.after_boot if defined?(RailgaugeProbe::Database::Latency)
  end
end

%w[clock platform record secrets failure jit collector heap proof listener].each do |part|
  require_relative "railgauge_probe/#{part}"
end

RailgaugeProbe::Jit.forbid_others(RailgaugeProbe.setting("jit"))
RailgaugeProbe::Collector.before_boot

# Only in a run that looks into a difference in work, and never in a timed one.
work_seed = RailgaugeProbe.setting("work_seed")
Random.srand(work_seed.to_i) if work_seed
