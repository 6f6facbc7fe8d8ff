# frozen_string_literal: true

# What every Ruby process of the user's loads first, so that none of them reaches the user's data.
if ENV["RAILGAUGE_PROBE"]
  %w[settings record jit guards inheritance].each { |part| require_relative "railgauge_probe/#{part}" }

  RailgaugeProbe::Inheritance.pass_on
  RailgaugeProbe::Guards.start

  # The check of the work times nothing, and makes queries of its own.
  delayed = RailgaugeProbe.setting("database_latency") && !RailgaugeProbe.setting("work")
  require_relative "railgauge_probe/database/latency" if delayed
  require_relative "railgauge_probe/changes/lines" if RailgaugeProbe.setting("changed_files")
  require_relative "railgauge_probe/named_paths" if RailgaugeProbe.setting("reads_file")
end
