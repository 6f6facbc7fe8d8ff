#!/usr/bin/env ruby
# frozen_string_literal: true

# `init --tests` on an app with far more tests than it runs. The argument is the number of test classes, of 50 each.
require_relative "support/command"
require "fileutils"

module Bench
  MANY_TESTS = <<~RUBY
    require "test_helper"

    %d.times do |number|
      Object.const_set("Many\#{number}Test", Class.new(ActionDispatch::IntegrationTest) do
        50.times do |turn|
          test "turn \#{turn}" do
            post session_path, params: {email: "ada@example.com", password: "fixture-pass-77"}
            post notes_path, params: {note: {slug: "note-\#{turn}", body: "A note"}}
            follow_redirect!
            assert_response :ok
          end
        end
      end)
    end
  RUBY

  Dir.mktmpdir do |folder|
    FileUtils.cp_r("#{Railgauge::ROOT}/test/fixtures/notebook/.", folder)
    FileUtils.cp(Dir.glob("#{Railgauge::ROOT}/workloads/forum/Gemfile*"), folder)
    File.write("#{folder}/test/integration/many_test.rb", format(MANY_TESTS, Integer(ARGV.fetch(0, 40))))

    started = System::Clock.now
    output = IO.popen([RbConfig.ruby, Command::PROGRAM, "init", folder, "--test-path", "test"], &:read)
    seconds = System::Clock.now - started
    counts = output[/\d+ of [\d,]+ tests ran/]
    target("init took #{seconds.round} s, in which #{counts}; target 300 s", $?.success? && seconds <= 300)
    writes = output.scan(/^  ok +(?:notes_(?:create|update|attach)|stars_create)/).size
    target("#{writes} of the 4 writes that can be repeated became actions that work; target 4", writes == 4)
  end
end
