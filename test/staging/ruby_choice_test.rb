# frozen_string_literal: true

require "test_helper"

module Railgauge
  class RubyChoiceTest < Test
    include Repository
    include StagedRevisions

    Pin = Staging::Revisions::RubyPin
    FORMS = {
      ".ruby-version" => ["%s\n", "ruby-%s\r\n", "\uFEFF%s-p100", "# note\n%s@shop\n"],
      ".tool-versions" => ["nodejs 20.1.0\nruby %s 2.7.8 # note\n"],
      "mise.toml" => [
        "[env]\nruby = 'no'\n[tools]\nnode = '20'\nruby = \"%s\"\n", "[tools]\nruby = ['%s', '2.7']",
        "[tools]\nruby = { version = '%s' }\n[tasks]", "[tools.ruby]\nversion = '%s'"
      ],
      "Gemfile" => ["# ruby '1.9'\nruby '%s'\n", "ruby(\"%s\", patchlevel: \"100\")", "ruby '= %s' # or '2.7'"]
    }.freeze

    def test_every_form_gives_its_version
      random = Random.new(1)
      FORMS.each do |file, forms|
        forms.each do |form|
          version = Array.new(random.rand(2..3)) { random.rand(12) }.join(".")
          assert_equal version, Pin.parse(file, format(form, version)).name, form
        end
      end
      assert_equal ["~> 3.2", ">= 3.2.1"], Pin.parse("Gemfile", "ruby '~> 3.2', '>= 3.2.1'").range
      assert_equal "jruby-9.4", Pin.parse("Gemfile", "ruby '3.1.4', engine: 'jruby', engine_version: '9.4'").name
      ["ruby file: '.ruby-version'", "ruby RUBY_VERSION", "ruby '\#{version}'"].each do |line|
        assert_nil Pin.parse("Gemfile", line), line
      end
      assert_nil Pin.parse(".ruby-version", "system")
    end

    def test_damaged_files_never_raise
      random = Random.new(2)
      listing = Rubies::Listing.new(
        name: "own", engine: "ruby", version: "3.3.0", jits: [], malloc: "system", source: "PATH", executable: "ruby"
      )
      500.times do
        file, forms = FORMS.to_a.sample(random:)
        text = format(forms.sample(random:), "3.3.0").b
        text[random.rand(text.size), random.rand(3)] = random.bytes(random.rand(3))
        assert_includes [true, false, nil], Pin.parse(file, text)&.met_by?(listing)
      end
    end

    def test_only_a_difference_between_revisions_chooses_the_ruby
      workload = workload_in("repo/shop", bundled: true)
      first = commit(".ruby-version" => "1.1.1", "shop/Gemfile" => "ruby '>= 1.0'")
      wider = commit("shop/Gemfile" => "ruby '>= 1.1'")
      moved = commit(".ruby-version" => "", "shop/.tool-versions" => "ruby 1.1.1")
      upgraded = commit("shop/.tool-versions" => "ruby #{RUBY_VERSION}")
      assert_equal [nil, nil, nil], choice(workload, variants_at(first, wider, moved)).settled.map(&:ruby_from)

      old, new = variants_at(first, upgraded)
      error = assert_raises(InputError) { rubies(workload, [old, new]) }
      assert_match(/the .ruby-version of variant v0 asks for 1.1.1, but this machine has only/, error.message)
      assert_equal "v0", error.variant

      assert_equal [RUBY_VERSION] * 2, rubies(workload, [old.with(ruby: RbConfig.ruby), new]).map(&:version)
      assert_equal ["v1 runs on Ruby #{RUBY_VERSION}, as its .tool-versions asks"], notes
    end

    def test_a_change_to_a_later_file_counts_and_an_untracked_one_does_not
      workload = workload_in
      commit(".gitignore" => ".ruby-version", "mise.toml" => "[tools]\nruby = '3.3'")
      write("repo/.ruby-version", "3.2")
      assert_nil choice(workload, variants_at("HEAD", nil)).settled.first.ruby_from

      write("repo/mise.toml", "[tools]\nruby = '3.4'")
      assert_equal "mise.toml", choice(workload, variants_at("HEAD", nil)).settled.first.ruby_from
    end

    def test_the_ruby_of_the_apps_file_does_not_hide_an_upgrade_from_compare
      write("repo/railgauge.yml", "workloads: {shop: {app: ., paths: /}}\nvariants: {deployed: {ruby: '3.2'}}")
      old, same, upgraded = %w[3.2 3.2 3.4].map { |version| commit("config.ru" => "", ".ruby-version" => version) }
      rubies = lambda do |*specs|
        experiment = Config::CommandLine.experiment("#{scratch}/repo", specs)
        Staging::Revisions::RubyChoice.without_inherited(experiment).variants.map(&:ruby)
      end
      assert_equal %w[3.2 3.2], rubies.call("ref=#{old}", "ref=#{same}")
      assert_equal [nil, nil], rubies.call("ref=#{old}", "ref=#{upgraded}")
      assert_equal %w[3.3 3.3], rubies.call("ref=#{old},ruby=3.3", "ref=#{upgraded},ruby=3.3")
    end

    def test_every_step_of_a_bisection_over_an_upgrade_keeps_its_commits_ruby
      workload = workload_in
      commits = %w[3.2 3.2 3.2 3.4 3.4].map { |version| commit(".ruby-version" => version) }
      step_runner = SimulatedStepRunner.new(Random.new(1)) do |variant|
        {"time" => (commits.index(variant.ref) >= 3) ? 2.0 : 1.0}
      end
      real_runner = Search::StepRunner.new(scratch, notify: proc {})
      step_runner.define_singleton_method(:settled, &real_runner.method(:settled))
      experiment = Experiment.new(name: "up", workloads: [workload], variants: variants_at(nil), primary: ["time"])
      found = Search::Bisect.new(experiment, commits, of_ruby: false, step_runner:, notify: proc {}).call
      assert_equal commits[3], found.culprit
      assert_equal [".ruby-version"], step_runner.experiments.flat_map(&:variants).map(&:ruby_from).uniq
    end

    private

    def commit(files)
      files.each { |path, text| write("repo/#{path}", text) }
      commit_all("repo")
    end

    def choice(workload, variants) = Staging::Revisions::RubyChoice.new(workload, variants)

    def rubies(workload, variants)
      chooser = choice(workload, variants)
      chooser.settled.map { |variant| chooser.ruby_of(variant, notify: ->(text) { notes << text }) }
    end
  end
end
