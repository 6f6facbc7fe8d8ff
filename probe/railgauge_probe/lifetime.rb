# frozen_string_literal: true

module RailgaugeProbe
  # Reports on one Ruby process of a command, which nobody can question: as it starts, and again as it exits.
  module Lifetime
    def self.watch
      owner = Process.pid
      report(nil)
      # A forked process runs this hook too, with its parent's counts.
      at_exit { report(totals) if Process.pid == owner }
      Collector.after_boot
    end

    def self.totals
      Collector.totals.merge("stats" => Listener::ANSWERS["stats"].call)
    end

    def self.report(totals)
      peak = Platform.peak_resident_bytes
      Record.announce("lifetime", "proof" => Proof.report, "peak_rss" => peak, "totals" => totals)
    end

    watch
  end
end
