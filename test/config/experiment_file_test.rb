# frozen_string_literal: true

require_relative "config_case"
require "open3"

module Railgauge
  class ExperimentFileTest < ConfigCase
    def sample = "name: café\n#{FORUM}variants:\n  one:\n    jit: off\n    env: {PRICE: 5 €}\n"

    def test_locations_carry_the_path_as_typed
      write("a/trial.yml", sample)
      found = Dir.chdir(scratch) { Config::ExperimentFile.load("./a/trial.yml") }
      assert_equal "./a/trial.yml:5", found.baseline.location("jit").to_s
    end

    def test_files_as_editors_save_them
      expected = load_text(sample)
      [
        sample.gsub("\n", "\r\n"),
        sample.tr("\n", "\r"),
        sample.chomp,
        sample.tr(" ", "\u00A0"),
        sample.sub("off", "off\u200B"),
        "#{sample}---\n"
      ].each { |text| assert_equal expected, load_text(text), text.inspect }
    end

    def test_a_non_breaking_space_in_quotes_is_kept
      assert_equal "a\u00A0b", variant("env: {A: 'a\u00A0b'}").env["A"]
    end

    def test_accents_under_the_c_locale
      app("été/my café")
      write("été/é.yml", "#{PLAIN}workloads: {w: {app: my café, paths: /}}")
      script = <<~RUBY
        include Railgauge::Config
        experiments = [ExperimentFile.load(ARGV[0]), CommandLine.experiment(ARGV[1], ["default"])]
        experiments.each { |found| puts found.name, found.workloads[0].root }
        begin
          ExperimentFile.load(ARGV[2])
        rescue Railgauge::InputError => error
          puts error.explanation
        end
      RUBY
      command = [RbConfig.ruby, "-I#{ROOT}/lib", "-rrailgauge", "-e", script, "é.yml", "my café", "é.yaml"]
      output, = Open3.capture2e({"LC_ALL" => "C", "RUBYOPT" => nil}, *command, chdir: "#{scratch}/été")
      root = "#{scratch}/été/my café"
      assert_equal ["é", root, "my café", root, "é.yaml: no such file", "Hint: did you mean `é.yml`?"],
        output.force_encoding("UTF-8").lines(chomp: true)
    end

    def test_anchors_and_merges
      found = load_text(<<~YAML).variants
        x-jit: &jit {jit: yjit, malloc: system}
        .malloc: &malloc {malloc: jemalloc, after_boot: &code GC.start}
        #{FORUM.chomp}
        variants:
          same: *jit
          own: {jit: off, <<: *jit, after_boot: *code}
          both: {<<: [*malloc, *jit]}
      YAML
      assert_equal [["yjit", "system", nil], ["off", "system", "GC.start"], ["yjit", "jemalloc", "GC.start"]],
        found.map { |one| [one.jit, one.malloc, one.after_boot] }
      assert_equal [5, 1], [found.first.location.line, found.first.location("jit").line]
    end

    def test_bad_aliases
      assert_refused("names no anchor", line: 2, hint: "`base`") { load_text("x-a: &base {}\nx-b: *bsae") }
      assert_refused("inside its own anchor") { load_text("x-a: &a [*a]") }
      assert_refused("merges only maps") { variant("<<: 3") }
    end

    def test_duplicates_name_both_lines
      assert_refused("duplicate `a`: it is on line 3 and on line 5", line: 5) do
        load_text("#{FORUM}variants:\n  a:\n  b:\n  'a':")
      end
      assert_refused("duplicate `jit`", line: 5) { variant("jit: off\njit: yjit") }
    end

    def test_syntax_errors_point_at_the_mistake
      assert_refused("tab", line: 3, hint: "spaces") { load_text("#{FORUM}variants:\n\ta:") }
      assert_refused("tab", line: 4) { load_text("#{FORUM}variants:\n  a: b\n\tc:") }
      misindented = "#{FORUM}variants:\n  a:\n    jit: off\n\n  # note\n b:\n  c:"
      assert_refused("invalid YAML", line: 7, hint: "indent") { load_text(misindented) }
      assert_refused("invalid YAML", line: 4, hint: "close the quote") { variant("jit: 'off\nmalloc: system") }
      assert_refused("invalid YAML", line: 4, hint: "close each") { variant("gc: {a: 1\nmalloc: system") }
      assert_refused("invalid YAML", line: 1, hint: "Markdown") { load_text("```yaml\n#{sample}```") }
      assert_refused("curly quotes", line: 4) { variant("jit: “off”") }
    end

    def test_what_is_not_one_plain_document
      ["", "# later\n", "---\n", "\uFEFF"].each { |text| assert_refused("empty", line: 1) { load_text(text) } }
      assert_refused("second YAML document", line: 4) { load_text("#{FORUM}#{PLAIN}---\n#{FORUM}") }
      assert_refused("tags", line: 1) { experiment("name: !ruby/object:Object {}") }
      assert_refused("a key must be text") { experiment("[a]: b") }
      assert_refused("control character", line: 2) { load_text("a: b\nc: \a") }
      assert_equal "1", experiment("name: !!str 1").name
    end

    def test_what_is_not_a_readable_file
      file = write("trial.yml", sample)
      assert_refused("folder", at: scratch) { Config::ExperimentFile.load(scratch) }
      assert_refused("no such file", hint: file) { Config::ExperimentFile.load("#{scratch}/trail.yml") }
      assert_refused("cannot be read: not a directory") { Config::ExperimentFile.load("#{file}/x") }
      assert_refused("cannot be read: not a directory") { Config::ExperimentFile.load("#{file}/\xE9") }
    end

    def test_oversized_input
      bomb = (1..30).map { |level| "x-#{level}: &a#{level} [#{(["*a#{level - 1}"] * 9).join(", ")}]\n" }.join
      assert_refused("too many values", line: 6) { load_text("x-0: &a0 x\n#{bomb}") }
      assert_refused("too many values") { load_text("x-0: &a #{"x" * 500_000}\nx-1: [#{"*a, " * 9}]") }
      assert_refused("nested") { load_text("[" * 500_000) }
      assert_refused("larger than 1 MB") { load_text("#" * (1024 * 1024 + 1)) }
    end

    def test_unicode_is_read_with_a_mark_and_utf8_without_one_too
      marked = %w[UTF-8 UTF-16LE UTF-16BE UTF-32LE UTF-32BE].map { |encoding| "\uFEFF#{sample}".encode(encoding) }
      [sample, *marked].each do |text|
        found = load_text(text)
        assert_equal ["café", {"PRICE" => "5 €"}], [found.name, found.baseline.env], text.encoding.name
        assert_equal load_text(sample), found
      end
    end

    def test_other_encodings_are_refused_at_their_line
      {
        sample.encode("Windows-1252") => 1,
        "#{FORUM}#{PLAIN}name: café".encode("ISO-8859-1") => 3,
        sample.b.sub("€".b, "\x80".b) => 6,
        sample.encode("UTF-16LE") => 1,
        "a: b\nc: \0" => 2
      }.each do |text, line|
        assert_refused("not UTF-8 text", line:, hint: "save it as UTF-8") { load_text(text) }
      end
      assert_refused("not UTF-8 text") { load_text("\xFF\xFEa".b) }
    end
  end
end
