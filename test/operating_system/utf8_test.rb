# frozen_string_literal: true

require "test_helper"

module Railgauge
  class Utf8Test < Test
    BYTES = "caf\xC3\xA9 \xFF".b.freeze

    def test_a_label_changes_no_byte
      path = System::Utf8.labelled(BYTES)
      assert_equal Encoding::UTF_8, path.encoding
      assert_equal BYTES, path.b
    end

    def test_scrubbing_replaces_only_what_is_not_utf8
      assert_equal "café \uFFFD", System::Utf8.scrubbed(BYTES)
    end

    def test_the_locales_label_is_ignored
      %w[US-ASCII ISO-8859-1].each do |locale|
        assert_equal "café", System::Utf8.scrubbed("café".b.force_encoding(locale))
      end
    end

    def test_the_callers_string_is_left_alone
      buffer = BYTES.dup
      System::Utf8.labelled(buffer)
      System::Utf8.scrubbed(buffer)
      assert_equal BYTES, buffer
      assert_equal Encoding::BINARY, buffer.encoding
    end
  end
end
