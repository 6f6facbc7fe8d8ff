# frozen_string_literal: true

require "mkmf"

append_cflags(%w[-O2 -Wall -fvisibility=hidden])
create_makefile("railgauge_pauses")
