#!/usr/bin/env ruby
# frozen_string_literal: true

# `bin/railgauge demo` in a fresh clone with an empty cache: its wall time, and the controller's peak memory.
require_relative "support/bench"

module Bench
  Dir.mktmpdir do |folder|
    system("git", "clone", "--quiet", Railgauge::ROOT, File.join(folder, "clone"), exception: true)
    started = System::Clock.now
    env = {"XDG_CACHE_HOME" => File.join(folder, "cache")}
    pid = spawn(env, "clone/bin/railgauge", "demo", chdir: folder, out: File::NULL)
    peak = 0
    until Process.wait(pid, Process::WNOHANG)
      peak = System::Platforms::Procfs.bytes("#{pid}/status", "VmHWM") || peak
      sleep(0.02)
    end
    seconds = System::Clock.now - started
    target("the demo took #{seconds.round} s with its installs; target 300 s", $?.success? && seconds <= 300)
    target("the controller peaked at #{peak / 1024**2} MB; target under 100 MB", peak < 100 * 1024**2)
  end
end
