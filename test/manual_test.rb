# frozen_string_literal: true

require "shellwords"
require "test_helper"

module Railgauge
  class ManualTest < Test
    # Parses a command line as the real one does, and runs nothing.
    class Parser < CLI::Commands
      no_commands do
        def invoke_command(command, arguments) = [method(command.name).parameters.map(&:first), arguments.size]
      end
    end

    def test_every_command_in_the_manual_and_the_help_parses
      help = CLI::Help.constants.flat_map { |name| CLI::Help.const_get(name).scan(/(?:^ +|&& )(railgauge [^&\n]*)/).flatten }
      assert_operator (Manual.commands + help).size, :>, 60
      (Manual.commands + help).each do |line|
        kinds, count = Parser.start(line.shellsplit.drop_while { |word| !word.end_with?("railgauge") }.drop(1), console: nil, words: [], debug: true)
        assert_includes kinds.count(:req)..(kinds.include?(:rest) ? nil : kinds.size), count, line
      end
    end

    def test_every_command_is_listed
      assert_empty CLI::Commands.commands.values.map { |command| command.usage[/\w+/] } - Manual::PAGES.fetch("docs/commands.md").scan(/(?:^\| |, )`(\w+)/).flatten
    end

    def test_every_caveat_is_explained
      source = Dir.glob("#{ROOT}/lib/**/*.rb").map { |file| File.read(file, encoding: "UTF-8") }.join
      codes = source.scan(/(?:Caveat\.new\(code: |caveat\()"(\w+)"/).flatten.uniq
      assert_operator codes.size, :>, 25
      assert_empty codes - Manual::PAGES.values.join.scan(/`(\w+)`/).flatten
    end

    def test_every_link_leads_somewhere
      Manual::PAGES.each do |page, text|
        text.scan(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/) do |path, anchor|
          target = path.empty? ? File.join(ROOT, page) : File.expand_path(path, File.dirname(File.join(ROOT, page)))
          assert_path_exists target, page
          assert_includes File.read(target, encoding: "UTF-8").scan(/^#+ (.*)/).flatten.map { |title| title.downcase.delete("^a-z0-9 _-").tr(" ", "-") }, anchor, page if anchor
        end
      end
    end

    def test_every_page_is_in_the_readme
      assert_empty Manual::PAGES.keys.drop(1) - Manual::PAGES.fetch("README.md").scan(/\]\(([^)#]*)/).flatten
    end

    def test_every_constant_that_it_names_exists
      names = Manual::PAGES.values_at("docs/architecture.md", "docs/extending.md").join.scan(/`((?:[A-Z]\w+::)+\w+)/).flatten
      refute_empty names
      assert_empty names.reject { |name| Railgauge.const_defined?(name) }
    end
  end
end
