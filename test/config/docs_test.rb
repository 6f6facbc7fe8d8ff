# frozen_string_literal: true

require_relative "config_case"

module Railgauge
  class ConfigDocsTest < ConfigCase
    TABLES = {
      "Top level" => Config::Keys::EXPERIMENT,
      "Rounds" => Config::Keys::ROUNDS,
      "Workload" => Config::Keys::WORKLOAD,
      "Extract" => Config::Keys::EXTRACT,
      "Variant" => Config::Keys::VARIANT,
      "Build" => Config::Keys::BUILD,
      "Server" => Config::Keys::SERVER
    }.freeze

    def page = File.read(File.join(ROOT, "docs/experiment-file.md"), encoding: "UTF-8")

    def rows(heading, text = page) = text[/^## #{heading}\n.*?(?=^## |\z)/m].scan(/^\| `([^`]+)` \| (.*?) \|/)

    def test_the_page_lists_exactly_the_keys_that_are_accepted
      assert_equal Config::Keys::ALL, TABLES.values
      TABLES.each { |heading, keys| assert_equal keys.descriptions.to_a, rows(heading) }
    end

    def test_the_example_on_the_page_loads
      root = app
      assert_equal root, load_text(page[/```yaml\n(.*?)```/m, 1], name: "bench/railgauge.yml").workloads.first.root
    end

    def test_the_specs_in_the_manual_are_accepted
      %w[one.rb two.rb].each { |file| write(file, "") }
      specs = rows("Compare", Manual::PAGES.fetch("docs/commands.md")).map(&:first)
      refute_empty specs
      assert_equal specs.size, Dir.chdir(scratch) { Config::CommandLine.experiment("forum", specs) }.variants.size
    end

    def test_every_example_file_loads
      files = Dir.glob("examples/{,studies/}*.yml", base: ROOT)
      refute_empty files
      # Some name a checkout beside this one.
      FileUtils.cp_r(File.join(ROOT, "examples"), FileUtils.mkdir_p("#{scratch}/railgauge").first)
      beside = %w[ruby/configure optcarrot/bin/optcarrot discourse/config.ru discourse/lib/discourse.rb]
      beside.each { |file| write(file, "") }
      files.each do |file|
        refute_empty Config::ExperimentFile.load(File.join(scratch, "railgauge", file)).candidates, file
      end
    end
  end
end
