#!/usr/bin/env ruby
# frozen_string_literal: true

# Usage: bench/audit.rb planted [GROUP...]|clean|redmine
# `audit` on copies of the forum with twelve faults, four in each; on the forum as it is, and again if that claims a
# fix; or on Debian's Redmine.
require_relative "support/command"
require_relative "support/faults"
require "yaml"

module Bench
  def self.audit(root, workload, *options, &block)
    File.write("#{root}/railgauge.yml", YAML.dump({"workloads" => {"app" => workload}, "variants" => {"plain" => {}}}))
    Command.run("audit", *options, chdir: root) do |command|
      puts "#{command.report.fetch("answer")} That took #{command.seconds.round} s."
      (command.report["fixes"] + command.report["findings"]).each { |entry| puts "  #{line_of(entry)}" }
      block.call(command)
    end
  end

  def self.line_of(entry)
    ratios = entry["comparison"]&.values_at("ratio", "low", "high")&.map { |ratio| ((ratio.to_f - 1) * 100).round(1) }
    most = "at most #{(entry["most_gain"] * 100).round(1)}%"
    ["#{entry["code"]} #{entry["file"]}:#{entry["line"]}", most, ratios&.inspect, entry["measured_on"], entry["reason"]].compact.join(" · ")
  end

  # Gives for each fault whether it was found, and whether it has a fix that git applies.
  def self.audit_planted(faults)
    Dir.mktmpdir do |root|
      Faults.plant(faults, root)
      audit(root, {"app" => ".", "scenario" => "scenario.rb", "setup" => "ruby db/prepare.rb"}) do |command|
        faults.map do |fault|
          fix, finding = %w[fixes findings].map { |list| command.report[list].find { |entry| fault.at?(entry, root) } }
          fixed = fix && system("git", "apply", "--check", fix["patch"], chdir: root)
          puts "#{fault.name}: #{fixed ? "fixed" : "#{"not " unless finding}found"}"
          [fault, fix || finding, fixed]
        end
      end
    end
  end

  def self.claims_on_forum
    Dir.mktmpdir do |root|
      audit(root, {"builtin" => "forum"}) { |command| command.report["fixes"].map { |fix| fix.slice("code", "file", "line") } }
    end
  end

  case ARGV.shift
  when "planted"
    groups = ARGV.empty? ? Faults::GROUPS : Faults::GROUPS.values_at(*ARGV.map { |number| Integer(number) - 1 })
    results = groups.flat_map { |faults| audit_planted(faults) }
    found = results.count { |_fault, entry| entry }
    target("#{found} of #{results.size} faults are found at their line; target 10 of 12", found * 12 >= results.size * 10)
    patched = results.select { |fault, _| fault.patched }
    target("#{patched.count(&:last)} of #{patched.size} of the patched kinds are fixed; target all", patched.all?(&:last))
  when "clean"
    claims = claims_on_forum
    unconfirmed = claims.empty? ? [] : claims - claims_on_forum
    target("#{unconfirmed.size} of #{claims.size} fixes are not confirmed by a second audit; target 0", unconfirmed.empty?)
  when "redmine"
    Dir.mktmpdir do |root|
      audit(root, {"app" => "/usr/share/redmine", "preset" => "redmine"}) do |command|
        target("it took #{command.seconds.round} s; target 1200", command.seconds <= 1200)
      end
    end
  else abort "Usage: bench/audit.rb planted|clean|redmine"
  end
end
