# frozen_string_literal: true

# The main program of a trial's job worker.
require_relative "../railgauge_guest"
require_relative "worker"
require_relative "../profiler/session" if RailgaugeProbe.setting("profile")

RailgaugeProbe::Listener.start
RailgaugeProbe::Failure.announcing { RailgaugeProbe::Jobs::Worker.boot }
RailgaugeProbe::Jobs::Worker.serve
