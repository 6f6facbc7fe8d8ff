# frozen_string_literal: true

module Railgauge
  module Traffic
    module Http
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

        # The header's value as bytes, with all its repeats.
        #: (String) -> String?
        def [](lower_name)
          label = "\n#{lower_name}:"
          joined = nil #: String?
          line_end = 0
          while (label_start = @lower_text.index(label, line_end))
            value_start = label_start + label.length
            line_end = @text.index("\n", value_start) || @text.length
            value = @text[value_start, line_end - value_start].to_s.strip
            joined = joined ? join(lower_name, joined, value) : value
          end
          joined
        end

        # Keys are in lower case, and `[]` takes any case.
        #: () -> Hash[String, String?]
        def to_h
          fields = Hash.new { |known, name| known.fetch(name.to_s.downcase, nil) } #: Hash[String, String?]
          @lower_text.lines.drop(1).each do |line|
            name = line.partition(":").first
            value = self[name]
            fields[name] = value && System::Utf8.scrubbed(value)
          end
          fields
        end

        private

        # A cookie may hold commas of its own.
        #: (String, String, String) -> String
        def join(lower_name, earlier, later)
          separator = (lower_name == "set-cookie") ? "\n" : ", "
          "#{earlier}#{separator}#{later}"
        end
      end
    end
  end
end
