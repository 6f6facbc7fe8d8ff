#!/usr/bin/env ruby
# frozen_string_literal: true

# `init` on an app with many routes, most of which fail, and the cost of `user.record`. The argument is the number of
# routes.
require_relative "support/command"
require "fileutils"

module Bench
  ROUTES = Integer(ARGV.fetch(0, 400))
  DRAWS = 1_000_000

  MANY_PAGES = <<~RUBY.freeze
    class PagesController < ApplicationController
      #{ROUTES}.times do |number|
        define_method(:"page\#{number}") { (number % 5).zero? ? render(plain: Book.find(params[:id]).title) : head(403) }
      end
    end
  RUBY
  MANY_ROUTES = %(  #{ROUTES}.times { |number| get "/books/:id/page\#{number}" => "pages#page\#{number}" }\n).freeze

  Dir.mktmpdir do |folder|
    %w[notebook/config notebook/config.ru notebook/Rakefile library/.].each do |path|
      FileUtils.cp_r("#{Railgauge::ROOT}/test/fixtures/#{path}", folder)
    end
    FileUtils.cp(Dir.glob("#{Railgauge::ROOT}/workloads/forum/Gemfile*"), folder)
    File.write("#{folder}/app/controllers/pages_controller.rb", MANY_PAGES)
    File.write("#{folder}/config/routes.rb", File.read("#{folder}/config/routes.rb").sub(/^(?=end)/) { MANY_ROUTES })

    started = System::Clock.now
    output = IO.popen([RbConfig.ruby, Command::PROGRAM, "init", folder], &:read)
    seconds = System::Clock.now - started
    share = output.tr("\n", " ")[/reaches \d+ of \d+/]
    target("init took #{seconds.round} s, and #{share} actions; target 60 s", $?.success? && seconds <= 60)
    target("it printed #{output.lines.size} lines; target 30", output.lines.size <= 30)
  end

  list = Traffic::Records::List.new([(1..100_000).to_a])
  random = Random.new(1)
  started = System::Clock.now
  DRAWS.times { list.draw(1, random, 1.1) }
  microseconds = (System::Clock.now - started) / DRAWS * 1e6
  target("a skewed draw from 100,000 records takes #{microseconds.round(1)} µs; target 5 µs", microseconds <= 5)
end
