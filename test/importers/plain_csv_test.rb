# frozen_string_literal: true

require "csv"
require "test_helper"

module Railgauge
  class PlainCsvTest < Test
    BODY = "naïve,1.5\nnaïve,1234.25\n\"b, c\",2\n"
    CLEAN = [["naïve", 1.5], ["naïve", 1234.25], ["b, c", 2.0]].freeze

    def test_a_file_as_people_save_it_gives_the_same_rows
      [
        BODY,
        BODY.unicode_normalize(:nfd),
        "variant,value\n#{BODY}",
        "\uFEFFVariant,VALUE\r\n#{BODY.gsub("\n", "\r\n")}",
        "Timings, March\n\nvariant,value\n\n#{BODY},\n\n",
        "Our runs\nsetting,seconds\n#{BODY}",
        "sep=;\nvariant;value\nnaïve;1,5\nnaïve;1.234,25\nb, c;2\n",
        "naïve;1,5\nnaïve;1 234,25\nb, c;2",
        "value\tnote\tvariant\n1.5\t\t naïve \n1,234.25\tslow\tnaïve\n2e0\t\tb, c\n",
        "variant, time (s)\nnaïve, \"1,5\"\nnaïve, \"1234,25\"\n\"b, c\", 2\n"
      ].each { |text| assert_equal CLEAN, rows(text), text.inspect }
    end

    def test_what_is_wrong_or_ambiguous_is_refused_at_its_line
      {
        "a,1\na,fast" => /not a number/,
        "a,1\na,-2" => /not a number/,
        "a,1\nTotal,1" => /sums up/,
        "a,1\na," => /has no value/,
        "a,1\na,1,5" => /more than 2 cells/,
        "a;987\na;1.234" => /ambiguous/,
        "a,987\na,\"1,234\"" => /ambiguous/,
        "a;1,5\na;2.5" => /another decimal mark/,
        "a,1\na,12 ms" => /`12 ms` is not a number/,
        "\na,12 ms" => /not a number/
      }.each do |text, message|
        error = assert_raises(InputError, text) { rows(text) }
        assert_match message, error.message
        assert_equal 2, error.at.line
      end
      assert_match(/letter case/, assert_raises(InputError) { rows("base,1\nBase,2") }.message)
      assert_match(/cut short/, assert_raises(InputError) { rows("a,1\n\"b") }.message)
    end

    def test_any_rows_come_back_in_any_dialect
      random = Random.new(9)
      200.times do
        written = Array.new(random.rand(1..6)) { random_row(random) }
        separator, mark = [[",", "."], [";", ","], [";", "."], ["\t", "."], ["\t", ","]].sample(random:)
        lines = written.map do |name, value|
          CSV.generate_line([name, format("%.5f", value).tr(".", mark)], col_sep: separator)
        end
        assert_equal written.map { |name, value| [name, value.round(5)] }, rows(lines.join), lines.join
      end
    end

    def test_marked_unicode_gives_the_same_rows
      %w[UTF-8 UTF-16LE UTF-16BE UTF-32LE UTF-32BE].each do |encoding|
        assert_equal CLEAN, rows("\uFEFF#{BODY}".encode(encoding)), encoding
      end
    end

    def test_a_legacy_encoding_is_refused_at_its_line
      error = assert_raises(InputError) { rows("variant,value\n#{BODY}".encode("ISO-8859-1")) }
      assert_equal "#{scratch}/runs.csv:2: the file is not UTF-8 text\nHint: save it as UTF-8", error.explanation
    end

    def test_an_odd_space_in_a_cell_is_a_plain_one
      text = <<~CSV
        workload,variant,time\u00A0(s)
        home page,new gc,1
        home\u00A0page,new\u202Fgc,2
        home page\u200B,new gc,3
      CSV
      assert_equal [["home page", "new gc"]] * 3, read(text).map { |run| [run.workload, run.name] }
    end

    private

    def random_row(random)
      name = ["a", "x;y", "p,q", "=1+1", "say \"hi\""].sample(random:)
      value = (random.rand * 10**random.rand(0..5)).round(4) + 0.00005
      [name, value]
    end

    def read(text) = Importers::PlainCsv.new(Importers::InputFile.new(write("runs.csv", text)), metric: "time").read

    def rows(text) = read(text).map { |run| [run.name, run.readings["time"]] }
  end
end
