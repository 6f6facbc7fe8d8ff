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
      help = CLI::Help.constants.map { |name| CLI::Help.const_get(name) }.join.scan(/(?:^ +|&& )(railgauge [^&\n]*)/)
      assert_operator help.size, :>, 40
      (steps + help.flatten.map { |line| Manual::Step.new(line) }).map(&:arguments).reject(&:empty?).each do |words|
        kinds, count = Parser.start(words, console: nil, words: [], debug: true)
        assert_includes kinds.count(:req)..(kinds.include?(:rest) ? nil : kinds.size), count, words.join(" ")
      end
    end

    def test_every_command_is_listed_and_shown_at_work
      names = CLI::Commands.commands.values.map { |command| command.usage[/\w+/] }
      assert_empty names - first_cells("docs/commands.md")
      assert_empty names - steps.map { |step| step.arguments.first }
    end

    def test_every_option_is_in_the_manual
      options = CLI::Commands.commands.values.flat_map { |command| command.options.values }
      keys = Config::Keys::ALL.flat_map { |table| table.descriptions.keys }
      spellings = options.reject { |option| keys.include?(option.name) }.map do |option|
        [option.switch_name, option.switch_name.sub("--", "--no-"), *option.aliases]
      end
      assert_empty spellings.uniq.reject { |names| Manual::PAGES.values.join.match?(/#{Regexp.union(names)}\b/) }
    end

    def test_no_command_stands_where_no_test_would_run_it
      Manual::BLOCKS.each do |page, blocks|
        inert = blocks.select { |block| block.steps.empty? && !%w[yaml ruby].include?(block.language) }
        assert_empty inert.map(&:body).grep(/^(\$ |railgauge \w)/), page
        assert_empty Manual::PAGES.fetch(page).scan(/`railgauge \w+ [^`]+`/), page
      end
    end

    def test_every_transcript_has_lines_that_a_run_is_held_to
      Manual::BLOCKS.each do |page, blocks|
        blocks.select { |block| block.language == "console" }.each do |block|
          refute_empty Manual::Shape.lines(block.steps.map(&:output).join, block.varying), "#{page}: #{block.body}"
        end
      end
    end

    def test_a_transcript_is_stale_if_more_than_its_measured_figures_differ
      shown = "b is slower than a on shop: by 5%,\n  surely.\n  \n...\nshow: 3 to 12 queries, at a.rb:9\n" \
        "  p99  1.20 ms  +3.0%  [ +1.0, +5.0]  worse\ncommit 54ca45f76a\n"
      printed = "b against a on shop is inconclusive.\nshow: 3 to 12\n  queries, at a.rb:9\n" \
        "  p99  980 µs  -13.0%  [-91.0, >9999]  inconclusive\ncommit eaf851955b\n"
      assert_empty Manual::Shape.missing(shown, printed)
      assert_empty Manual::Shape.missing(shown, printed.sub(">9999]", "`>9999]`"))
      {"12" => "13", "rb:9" => "rb:8", "p99" => "p90", "show" => "index"}.each do |change|
        assert_equal 1, Manual::Shape.missing(shown, printed.sub(*change)).size, change
      end
    end

    def test_a_command_that_is_left_to_another_test_is_taken_by_it
      left = Manual::BLOCKS.values.flatten.select(&:runner)
      refute_empty left
      left.each do |block|
        beginnings = File.read(File.join(ROOT, block.runner)).scan(/Manual\.step\("([^"]+)"\)/).flatten
        assert_empty block.steps - beginnings.map { |beginning| Manual.step(beginning) }, block.runner
      end
    end

    def test_every_caveat_has_one_row_with_its_remedy
      source = Dir.glob("#{ROOT}/lib/**/*.rb").map { |file| File.read(file, encoding: "UTF-8") }.join
      listed = first_cells("docs/caveats.md")
      codes = source.scan(/(?:Caveat\.new\(\s*code: |caveats?\()"(\w+)"/).flatten.uniq
      assert_operator codes.size, :>, 50
      assert_empty codes - listed
      assert_equal listed.uniq, listed
      assert_empty listed.grep_v(/\Ano_\w+_profile\z/).reject { |code| source.include?(%("#{code}")) }
      assert_empty Manual::PAGES.fetch("docs/caveats.md").lines.grep(/^\| `/).grep_v(/\A(\| [^|]{6,} ){3}\|$/)
    end

    def test_every_metric_has_one_row
      assert_equal Metric::TABLE.keys.sort, first_cells("docs/metrics.md").sort
    end

    def test_every_field_of_a_report_is_explained
      fields = File.read("#{ROOT}/docs/report.schema.json").then { |text| fields_of(JSON.parse(text)) }
      assert_operator fields.size, :>, 100
      assert_empty fields.uniq - Manual::PAGES.fetch("docs/formats.md").scan(/`(\w+)`/).flatten
    end

    def test_no_page_names_a_path_of_the_machine_that_made_it
      assert_empty Manual::PAGES.values.join.scan(%r{/root/\S*|/home/\S*|railgauge-(?:manual|test)-\S*})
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

    private

    def steps = Manual::BLOCKS.values.flatten.flat_map(&:steps)

    # The words that open a span of code in the first column of the page's tables.
    def first_cells(page) = Manual::PAGES.fetch(page).scan(/^\| (`.*?) \|/).join(", ").scan(/(?:\A|, )`(\w+)/).flatten

    def fields_of(schema)
      case schema
      when Hash then schema.fetch("properties", {}).keys + fields_of(schema.values)
      when Array then schema.flat_map { |part| fields_of(part) }
      else []
      end
    end
  end
end
