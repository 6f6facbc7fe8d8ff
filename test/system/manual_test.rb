# frozen_string_literal: true

require "test_helper"

module Railgauge
  # Runs the commands of each page in the sample app, and holds its transcripts to what they print.
  class ManualCommandsTest < Test
    include CommandCase
    include OtherRubies

    SESSIONS = Manual.sessions { false }
    COMMANDS = SESSIONS.transform_values { |blocks| blocks.flat_map(&:steps).map(&:command) }
    # Pages that open with the same command go together, so that they can share its result. The longest is the one
    # that may need its files, so it runs it.
    GROUPS = COMMANDS.keys.sort_by { |page| [-COMMANDS[page].grep(/railgauge/).size, page] }
      .group_by { |page| COMMANDS[page].first }.values
    PAGES_AT_ONCE = 2

    def test_each_command_works_and_prints_what_its_page_shows
      %w[3.3 3.4].each { |version| ruby(version) }
      @root = scratch
      waiting = Queue.new(chosen_groups.sort_by { |pages| -pages.sum { |page| COMMANDS[page].size } }).close
      threads = Array.new(PAGES_AT_ONCE) { Thread.new { take_from(waiting) } }
      faults = threads.flat_map(&:value)
      assert faults.empty?, "#{faults.join("\n\n")}\n\nIf the output has changed on purpose, run bin/manual PAGE."
    end

    private

    # MANUAL_PAGES is a pattern for the pages to run.
    def chosen_groups
      pattern = Regexp.new(ENV.fetch("MANUAL_PAGES", ""))
      GROUPS.map { |pages| pages.grep(pattern) }.reject(&:empty?).tap { |groups| refute_empty groups }
    end

    def take_from(waiting)
      faults = []
      while (pages = waiting.pop)
        memo = {}
        pages.each { |page| faults.concat(faults_of(page, memo)) }
      end
      faults
    end

    def faults_of(page, memo)
      folder = FileUtils.mkdir_p(File.join(@root, File.basename(page))).first
      session = Manual::Session.new(SESSIONS[page], folder, short: true, memo:, env: {"RAILGAUGE_LOCK" => "#{folder}/lock"})
      session.to_enum.filter_map do |result|
        fault = fault_of(result)
        "#{page}: #{result.step.command}\n#{fault}" if fault
      end
    end

    def fault_of(result)
      return "exited with #{result.status}:\n#{result.errors}" unless result.as_the_page_says?(exactly: false)

      missing = Manual::Shape.missing(result.step.output.to_s, result.printed, result.block.varying)
      "did not print:\n#{missing.join("\n")}\nbut:\n#{result.printed}" if missing.any?
    end
  end
end
