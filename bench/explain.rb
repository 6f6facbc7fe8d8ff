#!/usr/bin/env ruby
# frozen_string_literal: true

# Usage: bench/explain.rb [KIND...]
# Ten regressions of different kinds, each planted in a method of a copy of the forum.
# Is the culprit among `explain`'s top three?
require_relative "support/bench"

module Bench
  # By kind: the method, and the code that goes at its start.
  PLANTS = {
    "an N+1 query" => ["TopicsController#show", "6.times { |index| User.find_by(id: index + 1) }"],
    "a slow query" => ["TopicsController#index", "Post.where('length(html) > ?', rand(100)).count"],
    "a partial in a loop" => ["ApplicationHelper#category_badge", "render('application/header')"],
    "waiting" => ["PostsController#create", "sleep 0.005"],
    "a hot loop" => ["ApplicationHelper#avatar", "index = 0; index += 1 while index < 4000"],
    "small objects" => ["ApplicationHelper#timestamp", "400.times { Object.new }"],
    "large strings" => ["Markdown.render", "4.times { 'x' * 2_000_000 }"],
    "exceptions" => ["ApplicationHelper#permalink", "4.times { begin; Integer('x'); rescue ArgumentError; end }"],
    "eval" => ["Search#posts", "200.times { |index| eval(\"\#{index} + 1\") }"],
    "a backtracking pattern" => ["DraftsController#update", "('a' * 17 + '!').match?(/\\A(a+)+\\z/)"]
  }.freeze

  # The code runs only under the variant that names it.
  def self.plant(root)
    PLANTS.each do |kind, (method, code)|
      owner, name = method.split(/[#.]/)
      file = Dir.glob("#{root}/app/**/#{owner.gsub(/(?<=.)(?=[A-Z])/, "_").downcase}.rb").first
      guard = "(#{code}) if ENV['PLANT'] == '#{PLANTS.keys.index(kind)}'"
      text = File.read(file)
      planted = text.sub(/def (self\.)?#{name}\b(\(.*?\))?( = (.*))?$/) do
        "def #{$1}#{name}#{$2}; #{guard}#{"; #{$4}; end" if $4}"
      end
      (planted == text) ? abort("#{method} is not in the forum") : File.write(file, planted)
    end
  end

  Dir.mktmpdir do |folder|
    FileUtils.cp_r(FORUM.root, root = "#{folder}/forum")
    plant(root)
    workload = FORUM.with(builtin: nil, root:, setup: [%w[ruby db/prepare.rb]], actions: 120, warmup: 40)
    places = (ARGV.empty? ? PLANTS.keys : ARGV).map do |kind|
      method = PLANTS.fetch(kind).first
      variants = ["none", PLANTS.keys.index(kind).to_s].map { |plant| PLAIN.with(name: plant, env: {"PLANT" => plant}) }
      profiler = ProfileRuns::PairProfiler.new(experiment(variants), workload, variants, notify: proc {})
      explanation = profiler.call(rounds: 5, exact: false)
      place = explanation.changes.index { |entry| entry.routine.name == method }
      rank = place ? "number #{place + 1}" : "not listed"
      cost = Profiles::Units.summary(explanation.totals, signed: true)
      puts "#{kind}: #{method} is #{rank} of #{explanation.changes.size}; the action costs #{cost}"
      place
    end
    found = places.count { |place| place && place < 3 }
    text = "the culprit is in the top three #{found} times of #{places.size}"
    target("#{text}; target 9 of 10", found * 10 >= places.size * 9)
  end
end
