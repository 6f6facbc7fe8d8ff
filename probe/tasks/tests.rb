require "timeout"
require_relative "../test_rows/table"
%w[budget snapshot labels world account effects values exchange description recorder].each do |part|
  require_relative "tests/#{part}"
end

module RailgaugeProbe
  # Runs some of an app's tests, and reports their requests with the rows that those stood on. Its arguments are the
  # framework, the most tests, the most seconds, and the files.
  module TestsTask
    RUNNERS = {"minitest" => :MinitestRunner, "rspec" => :RspecRunner}.freeze

    # The guard drops all mail, but tests look into their own mailbox.
    module TestMailbox
      def delivery_method(*arguments)
        (arguments.empty? && @delivery_method.instance_of?(::Mail::TestMailer)) ? @delivery_method : super
      end
    end

    def self.run
      framework, most_tests, most_seconds, *files = ARGV.slice!(0..-1)
      require_relative "tests/#{framework}_runner"
      # The schema has just been loaded, and Rails would drop the database to load it again.
      Guards.wrap("ActiveRecord::Migration", :maintain_test_schema!, singleton: true) {}
      Guards.on_load("Mail::Message") { |message| message.prepend(TestMailbox) }
      runner = const_get(RUNNERS.fetch(framework)).new
      files.each { |file| load_file(file) }
      budget = Budget.new(runner.counts, most_tests: most_tests.to_i, most_seconds: most_seconds.to_f)
      Record.announce("tests_found", "count" => runner.counts.values.inject(0, :+), "chosen" => budget.total)
      runner.run(budget, Recorder.new) if budget.total > 0
      [$stdout, $stderr].each(&:flush)
      # Minitest would run every test again as the process ends.
      exit!(0)
    end

    def self.load_file(file)
      require File.expand_path(file)
    rescue StandardError, ScriptError, SystemExit => error
      Record.announce("test_result", "place" => file, "problem" => "#{error.class}: #{error.message}")
    end
  end
end

RailgaugeProbe::TestsTask.run
