# frozen_string_literal: true

RailgaugeProbe::PumaHooks.adopt(self, ENV["RACK_ENV"])

bind "tcp://127.0.0.1:#{RailgaugeProbe.setting("port")}"
environment ENV["RACK_ENV"]
rackup File.expand_path("../app.ru", __FILE__)
workers RailgaugeProbe.setting("workers").to_i
thread_count = RailgaugeProbe.setting("threads").to_i
threads thread_count, thread_count
preload_app!(RailgaugeProbe.on?("preload"))

# Connections sit idle during other variants' turns.
persistent_timeout 3600
# With one request at a time, a new connection could land on a worker that has not been warmed up.
max_keep_alive 1_000_000_000 if respond_to?(:max_keep_alive) && RailgaugeProbe.setting("mode") == "latency"

# Railgauge has its own limit on boot, and says where the app was stuck.
worker_boot_timeout 86_400
