# frozen_string_literal: true

module Railgauge
  module Traffic
    # A response's header lines, kept as they came. Most are never read, and splitting them all would cost more CPU
    # than anything else that the client does.
    class ResponseHeaders
      # @rbs @text: String
      # @rbs @lower_text: String

      # The text runs from the status line to the line break after the last header, and llhttp has accepted it.
      #: (String) -> void
      def initialize(text)
        @text = text
        @lower_text = text.downcase
      end

      # Repeats are joined by commas, but those of Set-Cookie by line breaks.
      #: (String) -> String?
      def [](lower_name)
        label = "\n#{lower_name}:"
        found = nil #: String?
        stop = 0
        while (start = @lower_text.index(label, stop))
          start += label.length
          stop = @text.index("\n", start) || @text.length
          value = @text[start, stop - start].to_s.strip
          found = if found
            [found, value].join((lower_name == "set-cookie") ? "\n" : ", ")
          else
            value
          end
        end
        found
      end

      # Keys are in lower case, and `[]` takes any case.
      #: () -> Hash[String, String?]
      def to_h
        fields = Hash.new { |known, name| known.fetch(name.to_s.downcase, nil) } #: Hash[String, String?]
        @lower_text.lines.drop(1).each do |line|
          name = line.partition(":").first
          fields[name] = self[name]&.force_encoding(Encoding::UTF_8)&.scrub
        end
        fields
      end
    end
  end
end
