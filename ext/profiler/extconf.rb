# frozen_string_literal: true

require "mkmf"

append_cflags(%w[-O2 -Wall -fvisibility=hidden])
%w[dl rt pthread].each { |library| have_library(library) }
create_makefile("railgauge_profiler")
