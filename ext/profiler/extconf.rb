# frozen_string_literal: true

require "mkmf"

append_cflags(%w[-O2 -Wall -fvisibility=hidden])
have_library("dl")
create_makefile("railgauge_profiler")
