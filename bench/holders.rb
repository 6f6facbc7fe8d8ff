#!/usr/bin/env ruby
# frozen_string_literal: true

# Usage: bench/holders.rb leaks [NUMBER...]|heap
# `profile --retained` on the forum with each of ten leaks, beside a bounded cache that is larger than any of them. Or
# the time and the memory that the walks of a 500 MB heap take, in this process.
require_relative "support/command"
require "yaml"

module Bench
  SETUP = <<~RUBY
    AUDIT = []
    LOG = +""
    RECENT = {}
    $visits = {}
    module Audit
      Link = Struct.new(:item, :earlier)
      STATS = {slow: []}
      @hooks = []
      @@seen = {}
      def self.hook(&block) = @hooks << block
      def self.see(key) = @@seen[key] = true
      def self.link(item) = @head = Link.new(item, @head)
    end
    calls = []
  RUBY
  # By the end of the holder's path, what a subscriber does with each request's event.
  LEAKS = {
    "AUDIT" => "AUDIT << event",
    "LOG" => "LOG << event.payload[:path] * 20",
    "$visits" => "$visits[event.transaction_id + rand.to_s] = event.payload[:params]",
    "Audit.@hooks" => "Audit.hook { event.name }",
    "Audit.@@seen" => "Audit.see(rand.to_s)",
    "Audit.@head" => "Audit.link(event.payload[:path].dup)",
    "Audit::STATS[:slow]" => "Audit::STATS[:slow] << [event.duration, event.payload[:action]]",
    "[:trail]" => "(Thread.current[:trail] ||= []) << event.payload[:params]",
    ".calls" => "calls << event.payload[:params]",
    "@string_subscribers.@backend[]" => "ActiveSupport::Notifications.subscribe('never.sent') { event.name }"
  }.freeze

  def self.holders_of(code)
    subscriber = <<~RUBY
      ActiveSupport::Notifications.subscribe("process_action.action_controller") do |event|
        RECENT[rand] = "recent " * 2000
        RECENT.shift while RECENT.size > 150
        #{code}
      end
    RUBY
    Dir.mktmpdir do |root|
      workload = {"builtin" => "forum", "actions" => 40, "warmup" => 40}
      experiment = {"workloads" => {"forum" => workload}, "variants" => {"leaky" => {"after_boot" => SETUP + subscriber}}}
      File.write("#{root}/railgauge.yml", YAML.dump(experiment))
      Command.run("profile", "--retained", "--no-headroom", chdir: root) do |command|
        command.report.fetch("holders").map { |holder| holder.fetch("path") }
      end
    end
  end

  def self.find_leaks
    chosen = LEAKS.select.with_index(1) { |_leak, number| ARGV.empty? || ARGV.include?(number.to_s) }
    lists = chosen.to_h { |ending, code| [ending, holders_of(code).tap { |paths| puts "#{ending}: #{paths.first(3)}" }] }
    first = lists.count { |ending, paths| paths.first&.end_with?(ending) }
    target("the holder is first for #{first} of #{lists.size} leaks; target 9 of 10", first * 10 >= lists.size * 9)
    with_cache = lists.values.count { |paths| paths.any?(/RECENT/) }
    target("the bounded cache is listed #{with_cache} times; target 0", with_cache.zero?)
  end

  Row = Struct.new(:name, :tags, :fields)

  def self.walk_large_heap
    require "#{Railgauge::ROOT}/probe/profiler/holders"
    require "#{Railgauge::ROOT}/probe/railgauge_probe/platform"
    @rows = []
    until ObjectSpace.memsize_of_all > 500 * 1024**2
      100_000.times { |id| @rows << Row.new("row #{id} " * 10, ["tag#{id}", :plain], {id:, note: "note #{id}"}) }
    end
    before = RailgaugeProbe::Platform.peak_resident_bytes
    seconds = Array.new(2) do
      1000.times { |id| @rows << "late #{id}" }
      Railgauge::System::Clock.seconds_of { Thread.new { @holders = RailgaugeProbe::Holders.report["holders"] }.join }
    end
    added = (RailgaugeProbe::Platform.peak_resident_bytes - before) / 1024**2
    target("the largest gain among #{GC.stat(:heap_live_slots)} objects is #{@holders.first}", @holders.dig(0, 0) == "Bench.@rows")
    target("two walks took #{seconds.map(&:round).join(" and ")} s; target 60 in all", seconds.sum < 60)
    target("they added #{added} MB to the peak memory; target 1024", added < 1024)
  end

  (ARGV.shift == "leaks") ? find_leaks : walk_large_heap
end
