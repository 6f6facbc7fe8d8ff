# frozen_string_literal: true

require "zlib"

module Railgauge
  module Work
    # Stands in for a text that is too large to keep, or for bytes that are no text: a line for each piece of it.
    module Checksums
      MOST_TEXT_BYTES = 1024 * 1024 #: Integer
      LEAST_PIECE_BYTES = 1024 #: Integer
      PIECES = 256 #: Integer
      JSON_OPENING = /\A\s*[\[{]\s*["\[{]/ #: Regexp
      SPACE = " \t\r\n" #: String

      #: (String) -> bool
      def self.needed_for?(bytes) = bytes.bytesize > MOST_TEXT_BYTES

      #: (String) -> String
      def self.of_bytes(bytes)
        # A power of two, so that a few bytes more do not move every piece.
        piece_bytes = [1 << (bytes.bytesize / PIECES).bit_length, LEAST_PIECE_BYTES].max.to_i
        lines = 0.step(bytes.bytesize - 1, piece_bytes).map do |offset|
          piece = bytes.byteslice(offset, piece_bytes).to_s
          format("%d bytes from byte %d, with the checksum %08x", piece.bytesize, offset, Zlib.crc32(piece))
        end
        lines.join("\n")
      end

      # The order of a JSON object's keys must not count, and a sum of bytes is the same in any order.
      #: (String) -> String
      def self.of_text(text)
        bytes = text.b
        return of_bytes(bytes) unless bytes.match?(JSON_OPENING)

        bytes.delete!(SPACE)
        "#{bytes.bytesize} bytes of JSON, which add up to #{bytes.sum(64)}"
      end
    end
  end
end
