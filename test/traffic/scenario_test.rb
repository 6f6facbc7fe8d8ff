# frozen_string_literal: true

require_relative "traffic_case"
require "open3"

module Railgauge
  class ScenarioTest < TrafficCase
    SOURCE = <<~RUBY
      PAGE = "/café"
      def visit(user) = user.get(PAGE, contains: "é")
      Railgauge.scenario do
        headers "Host" => "shop.test"
        action(:try, weight: 3) { |user| visit(user) }
      end
    RUBY

    def test_constants_and_methods_reach_the_blocks_and_no_other_file
      serve(reply("é"))
      first = scenario_from(SOURCE)
      second = scenario_from(SOURCE.sub("/café", "/other"), name: "other.rb")
      [first, second].each { |scenario| client_for(scenario).play(step) }
      assert_equal ["/caf%C3%A9", "/other"], received.map(&:target)
      assert_match(/unknown constant `PAGE`/, assert_raises(InputError) { play("PAGE") }.message)
      assert_match(/did you mean `PAGE`/, assert_raises(InputError) { scenario_from("#{SOURCE}PAEG") }.hint)
      assert_match(/unknown method `visit`/, assert_raises(InputError) { play("visit(user)") }.message)
      assert_match(/unknown constant `User`/, assert_raises(InputError) { play("User") }.message)
    end

    def test_a_file_runs_like_any_ruby_file
      write("words.rb", "")
      scenario = scenario_from(<<~RUBY)
        VARIABLES = local_variables
        require_relative "words"
        def name = File.basename(__FILE__)
        NAMES = [name, __dir__, VARIABLES.inspect]
        Railgauge.scenario { NAMES.each { |text| action(text) {} } }
      RUBY

      assert_equal ["scenario.rb", scratch, "[]"], scenario.actions.keys
    end

    def test_a_linked_file_requires_what_lies_beside_its_target
      write("shared/words.rb", "")
      target = write("shared/scenario.rb", "require_relative 'words'\nRailgauge.scenario { action(__dir__) {} }")
      link = File.join(scratch, "link.rb")
      File.symlink(target, link)

      assert_equal [File.dirname(target)], Traffic::ScenarioFile.new(link).read.actions.keys
    end

    def test_a_file_with_a_mark_may_be_utf16_or_utf32
      serve(reply("é"))
      %w[UTF-16LE UTF-16BE UTF-32LE].each do |encoding|
        client_for(scenario_from("\uFEFF#{SOURCE}".encode(encoding))).play(step)
      end

      assert_equal ["/caf%C3%A9"] * 3, received.map(&:target)
    end

    def test_a_windows_file_in_an_accented_folder_loads_under_the_c_locale
      good = write("é dir/good.rb", "\uFEFF#{SOURCE.gsub("\n", "\r\n")}")
      bad = write("é dir/bad.rb", "\uFEFF# é\r\nRailgauge.scenario do\r\n  actoin 'é'\r\nend\r\n")
      script = <<~RUBY
        read = ->(file) { Railgauge::Traffic::ScenarioFile.new(file).read }
        puts read.(ARGV[0]).actions["try"].weight
        begin; read.(ARGV[1]); rescue Railgauge::InputError => error; puts error.at.line, error.hint; end
      RUBY
      ruby = [RbConfig.ruby, "-I", File.join(ROOT, "lib"), "-rrailgauge"]
      output, _status = Open3.capture2e({"LANG" => "C", "LC_ALL" => "C"}, *ruby, "-e", script, good, bad)
      assert_equal "3\n3\ndid you mean `action`?\n", output
    end

    def test_mistakes_point_at_their_line
      {
        "action(:a) { |user| user.get '/' ) }" => [3, /syntax error: /],
        "actoin(:a) {}" => [3, /unknown method `actoin`.*\nHint: did you mean `action`/],
        "" => [2, /has no action/],
        "action(:a) {}\naction('a') {}" => [4, /action a is defined twice/],
        "action(:a, weight: 0) {}" => [3, /whole number from 1, not 0/],
        "action(:a, weight: 1.5) {}" => [3, /not 1.5/],
        "action(:a, weight: '2') {}" => [3, /not "2"/],
        "action(:a, wieght: 2) {}" => [3, /unknown keyword: :wieght/],
        "action :a" => [3, /needs a block/],
        "action(nil) {}" => [3, /needs a name/],
        "sign_in {}\nsign_in {}" => [4, /sign_in is defined twice/],
        "headers 'A' => \"b\\r\\nC: d\"" => [3, /line break/],
        "exit" => [3, /must not call `exit`/],
        "require 'railgauge/absent'" => [3, /LoadError/],
        "action(:a) {}\nend\nRailgauge.scenario do action(:b) {}" => [5, /called twice/]
      }.each do |code, (line, message)|
        error = assert_raises(InputError, code) { scenario_from("# A comment.\nRailgauge.scenario do\n#{code}\nend\n") }
        assert_match message, error.explanation
        assert_equal Location.new(file: File.join(scratch, "scenario.rb"), line:), error.at, code
      end
    end

    def test_files_that_hold_no_scenario_are_refused
      {
        "" => /never calls Railgauge.scenario/,
        "action(:a) {}" => /inside `Railgauge.scenario/,
        "Railgauge.scenario" => /needs a block/,
        "Railgauge.senario {}" => /did you mean `scenario`/,
        "#{SOURCE}##{"x" * 2**20}" => /over 1 MB/,
        SOURCE.encode("UTF-16LE") => /not UTF-8 text\nHint: save it as UTF-8/,
        SOURCE.encode("ISO-8859-1") => /not UTF-8 text\nHint: save it as UTF-8/,
        SOURCE.tr("\n", "\r") => /CR alone/
      }.each do |source, message|
        error = assert_raises(InputError) { scenario_from(source) }
        assert_match message, error.explanation
        assert_equal 1, error.at.line
      end
    end

    def test_a_missing_file_is_blamed_on_the_line_that_names_it
      at = Location.new(file: "railgauge.yml", line: 4)
      absent = File.join(scratch, "absent.rb")
      workload = Workload.new(name: "app", root: scratch, scenario: absent, locations: {"scenario" => at})
      assert_equal at, assert_raises(InputError) { Traffic::Scenario.for(workload) }.at
    end

    def test_paths_become_actions_of_equal_weight
      paths = ["/", "/a b/é?q=1%20%&r=[]#top"]
      scenario = Traffic::Scenario.for(Workload.new(name: "app", root: scratch, paths:))
      assert_equal paths.product([1]), scenario.actions.values.map { |action| [action.name, action.weight] }
      client_for(scenario).play(step(paths.last))
      assert_equal "/a%20b/%C3%A9?q=1%20%25&r=[]", received.last.target
    end

    def test_bad_paths_and_their_failures_point_at_the_experiment_file
      at = Location.new(file: "railgauge.yml", line: 4)
      workload = Workload.new(name: "app", root: scratch, paths: ["/"], locations: {"paths" => at})
      [[], ["/", "/"], ["home"], ["http://other.test/"], ["/a\nb"]].each do |paths|
        assert_equal at, assert_raises(InputError) { Traffic::Scenario.for(workload.with(paths:)) }.at
      end
      serve(redirect("/login"))
      client = client_for(Traffic::Scenario.for(workload))
      assert_equal at, assert_raises(Traffic::WrongResponse) { client.play(step("/")) }.at
    end

    def test_each_seed_draws_its_own_mix_with_every_action
      scenario = Traffic::Scenario.for(Workload.builtin("forum"))
      mixes = (1..200).map { |seed| scenario.remixed(Random.new(seed)).actions.transform_values(&:weight) }

      assert_operator mixes.uniq.size, :>, 150
      assert_equal 1, mixes.flat_map(&:values).min
      assert_equal [40], mixes.map { |mix| mix.values.sum }.uniq
      assert_in_delta 1 + 34 * 0.4, mixes.sum { |mix| mix["read_topic"] } / 200.0, 0.7
    end
  end
end
