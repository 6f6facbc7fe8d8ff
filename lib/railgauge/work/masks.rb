# frozen_string_literal: true

require "zlib"

module Railgauge
  module Work
    # Takes out of an output all that is known to be noise, and all that the user ignores.
    class Masks
      attr_reader :ignored #: Ignored

      # @rbs @table: KnownNoise::table
      # @rbs @large: Hash[[Integer, Integer], String] -- checksums, by the size and CRC of the whole

      # @rbs ignored: Ignored
      # @rbs folders: Array[String] -- those of the variants' copies
      # @rbs rubies: Array[String] -- the versions of their Rubies
      # @rbs printed: bool -- whether the outputs are a command's
      # @rbs return: void
      def initialize(ignored: Ignored.new([]), folders: [], rubies: [], printed: false)
        @ignored = ignored
        longest_first = folders.select(&:valid_encoding?).sort_by { |folder| -folder.size }
        copies = {Regexp.union(longest_first) => "[copy]"}
        @table = copies.merge(KnownNoise::DESCRIPTION, KnownNoise.of_rubies(rubies), KnownNoise.clock(Time.now))
        @table.merge!(KnownNoise::TOKENS, KnownNoise::DIGESTS, KnownNoise::DURATIONS)
        @table.merge!(KnownNoise::PRINTED) if printed
        @large = {}
      end

      # Nil for bytes that are no text. Text that is not UTF-8 is read as Latin-1, which loses no byte.
      #: (String) -> String?
      def self.text_of(bytes)
        return if bytes.b.include?("\0")

        text = System::Utf8.labelled(bytes)
        text.valid_encoding? ? text : text.encode(Encoding::UTF_8, Encoding::ISO_8859_1)
      end

      # Whether two bodies differ in no more than Rails' tokens, which takes little time to tell.
      #: (String, String) -> bool
      def same_but_for_tokens?(one, other) = replace(one.b, KnownNoise::TOKENS) == replace(other.b, KnownNoise::TOKENS)

      #: (String) -> String
      def apply(text) = without_noise(ignored.remove_from([text]).fetch(0))

      #: (String) -> String
      def without_noise(text)
        unsigned = text.match?(KnownNoise::SIGNATURE) ? text.gsub(KnownNoise::SIGNED, "[signed]") : text
        portable = text.match?(KnownNoise::INSTALLED) ? replace(unsigned, KnownNoise::INSTALLATIONS) : unsigned
        replace(portable, @table)
      end

      # What stands in for a large output.
      #: (String) -> String
      def checksums_of(bytes)
        @large[[bytes.bytesize, Zlib.crc32(bytes)]] ||= begin
          text = Masks.text_of(bytes)
          text ? Checksums.of_text(large_without_noise(text)) : Checksums.of_bytes(bytes)
        end
      end

      private

      # Reading all of it for noise would take seconds. What follows from a variant's files is at a page's ends.
      #: (String) -> String
      def large_without_noise(text)
        bytes = ignored.remove_from([text]).fetch(0).b
        edge = Checksums::MOST_TEXT_BYTES / 8
        head_end = bytes.index("\n", edge)
        tail_start = bytes.rindex("\n", -edge)
        return bytes unless head_end && tail_start && head_end < tail_start && head_end < 8 * edge

        head, tail = [bytes[...head_end], bytes[tail_start..]].map { |part| System::Utf8.scrubbed(part.to_s) }
        [without_noise(head.to_s).b, bytes[head_end...tail_start], without_noise(tail.to_s).b].join
      end

      #: (String, KnownNoise::table) -> String
      def replace(text, table) = table.reduce(text) { |rest, (pattern, mask)| rest.gsub(pattern, mask) }
    end
  end
end
