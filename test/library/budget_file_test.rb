# frozen_string_literal: true

require "test_helper"

module Railgauge
  class BudgetFileTest < Test
    FORMAT_1 = File.join(FIXTURES, "budgets/format-1.json")
    LABELS_AND_QUERIES = File.join(FIXTURES, "budgets/labels-and-queries.json")
    NAME = "ShopTest#test_recorded"
    COUNTS = {objects: 201, bytes: 308_140}.freeze
    DAMAGED = [
      "<<<<<<< HEAD", "", "[]", "{}", '{"format":"1"}', '{"format":1}', '{"format":1,"budgets":{"a":3}}',
      '{"format":1,"budgets":{"a":{"objects":"9"}}}'
    ].freeze

    def test_a_real_file_of_format_1_opens_whole
      assert_equal COUNTS.to_a, Library::BudgetFile.new(FORMAT_1).counts_of(NAME).to_a
    end

    def test_labels_and_queries_are_read_and_a_new_record_leaves_them_as_they_were
      file = Library::BudgetFile.new(write("kept.json", File.binread(LABELS_AND_QUERIES)))
      file.record(NAME, COUNTS.merge(queries: 0))

      assert_equal({objects: 10, bytes: 400, queries: 0}, file.counts_of("ShopTest#test_labels café 店"))
      assert_equal({objects: 51, bytes: 2316, queries: 3}, file.counts_of("ShopTest#test_queries"))
      assert_equal File.binread(LABELS_AND_QUERIES), File.binread(file.path)
    end

    def test_whole_numbers_may_have_a_point
      text = File.read(FORMAT_1).gsub(/: \d+/, '\0.0')

      assert_equal 201, Library::BudgetFile.new(write("saved.json", text)).counts_of(NAME)[:objects]
    end

    def test_a_record_has_the_bytes_of_format_1
      file = Library::BudgetFile.new("#{scratch}/new.json")
      file.record(NAME, COUNTS)

      assert_equal File.binread(FORMAT_1), File.binread(file.path)
    end

    def test_a_file_that_an_editor_saved_with_a_mark_opens
      text = "\uFEFF#{File.read(FORMAT_1).gsub("\n", "\r\n")}"

      %w[UTF-8 UTF-16LE].each do |encoding|
        assert_equal COUNTS, Library::BudgetFile.new(write("saved.json", text.encode(encoding))).counts_of(NAME)
      end
    end

    def test_a_damaged_file_and_a_newer_one_are_named
      DAMAGED.each { |text| assert_match(/bad\.json: .*damaged/, refusal_of(text), text) }
      assert_match(/format 2/, refusal_of('{"format":2}'))
    end

    def test_another_encoding_is_refused_with_its_line_and_the_cure
      text = File.read(FORMAT_1).sub("Shop", "Café").encode("Windows-1252")

      assert_equal "#{scratch}/bad.json:4: the file is not UTF-8 text; save it as UTF-8", refusal_of(text)
    end

    def test_a_file_over_the_limit_is_refused
      assert_match(/bad\.json: the file is larger than 16 MB/, refusal_of(" " * (16 * 1024 * 1024 + 1)))
    end

    private

    def refusal_of(text)
      file = Library::BudgetFile.new(write("bad.json", text))
      assert_raises(InputError) { file.counts_of("a") }.message
    end
  end
end
