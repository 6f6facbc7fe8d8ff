# frozen_string_literal: true

module RailgaugeProbe
  # Reports on one Ruby process of a command, which nobody can question: as it starts, and again as it exits.
  module Lifetime
    def self.report(totals)
      peak = File.read("/proc/self/status")[/^VmHWM:\s*(\d+)/, 1] if File.exist?("/proc/self/status")
      Record.announce("lifetime", "proof" => Proof.report, "peak_rss" => peak && peak.to_i * 1024, "totals" => totals)
    end

    # A forked process runs this hook too, with its parent's counts.
    def self.watch
      owner = Process.pid
      report(nil)
      at_exit { report(Collector.totals.merge("stats" => Listener::ANSWERS["stats"].call)) if Process.pid == owner }
      Collector.after_boot
    end

    watch
  end
end
