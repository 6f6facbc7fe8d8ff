# frozen_string_literal: true

require "mkmf"
require_relative "feature"

$CFLAGS << " -O2 -Wall -fvisibility=hidden" # standard:disable Style/GlobalVars -- append_cflags would take a second
create_makefile(RailgaugeHttp::FEATURE)
