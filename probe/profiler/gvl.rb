# frozen_string_literal: true

# Starts the C extension that times each thread's waits for the GVL, as RailgaugeGvl.
require RailgaugeProbe.setting("gvl_extension")
