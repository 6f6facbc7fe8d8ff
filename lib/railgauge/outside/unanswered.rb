# frozen_string_literal: true

module Railgauge
  module Outside
    # Why a call gets no reply, in the words that the probe announces.
    class Unanswered < Value
      MOST_CHARACTERS = 300 #: Integer

      # The method and the URL.
      attr_reader :target #: String
      attr_reader :address #: String
      # The same of the answer that is most like it.
      attr_reader :nearest #: String?

      #: (Call, Answers) -> Unanswered
      def self.of(call, answers)
        pattern = Generality.pattern_of(call)
        target = pattern.to_s
        nearest = answers.most_like(pattern, origin: call.url.origin)&.to_s
        nearest = "#{nearest} with another body" if nearest == target
        new(target:, address: call.url.address, nearest:)
      end

      # Its first field is the same for calls that differ only in their numbers.
      #: () -> String
      def line
        fields = [Parts.outline(target), target, address, nearest].compact
        "#{fields.map { |field| shortened(field) }.join("\t")}\n"
      end

      private

      # The word that is cut in two goes whole, since it may be a secret.
      #: (String) -> String
      def shortened(field)
        text = System::Utf8.scrubbed(field).gsub(/\p{Cc}/, " ")
        (text.size > MOST_CHARACTERS) ? text[0, MOST_CHARACTERS].to_s.sub(%r{[^/?&]*\z}, "...") : text
      end
    end
  end
end
