# frozen_string_literal: true

# What every Ruby process of a command that has no bundle loads first.
require_relative "probe"
require_relative "railgauge_guards"
require_relative "railgauge_probe/lifetime"
RailgaugeProbe.list("requires").each { |file| require file }
