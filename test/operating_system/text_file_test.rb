# frozen_string_literal: true

require "test_helper"

module Railgauge
  class TextFileTest < Test
    TEXT = "name: café ✓ 😀\r\nrounds: 3\n"

    def test_utf8_is_read_as_it_is
      text = read(TEXT)
      assert_equal TEXT, text
      assert_equal Encoding::UTF_8, text.encoding
    end

    def test_a_mark_names_the_encoding_and_is_dropped
      %w[UTF-8 UTF-16LE UTF-16BE UTF-32LE UTF-32BE].each do |encoding|
        assert_equal TEXT, read("\uFEFF#{TEXT}".encode(encoding)), encoding
      end
    end

    def test_an_empty_file_is_empty_text
      assert_equal "", read("")
      assert_equal "", read("\uFEFF")
    end

    def test_a_legacy_encoding_is_refused_at_its_line
      error = assert_raises(InputError) { read("a: 1\nb: 2\nc: café\n".encode("Windows-1252")) }
      assert_match(/input.txt:3: the file is not UTF-8 text.*save it as UTF-8/m, error.explanation)
    end

    def test_utf16_without_a_mark_is_refused
      error = assert_raises(InputError) { read("a: 1\n".encode("UTF-16LE")) }
      assert_includes error.explanation, "input.txt:1: the file is not UTF-8 text"
    end

    def test_broken_utf16_is_refused
      lone_surrogate = "\xFF\xFEa\x00\x00\xD8b\x00"
      half_a_character = "\xFF\xFEa\x00b"
      [lone_surrogate, half_a_character].each do |bytes|
        error = assert_raises(InputError) { read(bytes) }
        assert_includes error.explanation, "save it as UTF-8"
      end
    end

    def test_the_caller_refuses_a_file_over_its_limit
      assert_equal "12345", read("12345", most_bytes: 5)
      assert_raises(RangeError) { read("123456", most_bytes: 5) }
      assert_raises(RangeError) { read("\uFEFF123456".encode("UTF-16LE"), most_bytes: 5) }
    end

    def test_a_limit_inside_a_character_is_no_fault_of_the_encoding
      assert_raises(RangeError) { read("12345😀", most_bytes: 5) }
    end

    def test_an_endless_file_is_read_no_further_than_the_limit
      assert_raises(RangeError) { System::TextFile.read("/dev/zero", most_bytes: 1000) { raise RangeError } }
    end

    def test_a_file_that_cannot_be_opened_raises_the_systems_error
      assert_raises(Errno::ENOENT) { System::TextFile.read("#{scratch}/missing", most_bytes: 10) { flunk } }
      assert_raises(Errno::EISDIR) { System::TextFile.read(scratch, most_bytes: 10) { flunk } }
    end

    private

    def read(bytes, most_bytes: 1000)
      path = write("input.txt", bytes)
      System::TextFile.read(path, most_bytes:) { raise RangeError }
    end
  end
end
