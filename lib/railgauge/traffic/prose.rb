# frozen_string_literal: true

module Railgauge
  module Traffic
    # Seeded filler text, of plain words that need no escaping and trip no spam filter.
    module Prose
      WORDS = %w[
        about above across after again almost along always answer apple around basket before begin behind below better
        between black branch bread bridge bright bring brown build candle careful carry centre change circle clear cloud
        coast colour common corner country cover cross early earth engine enough evening every family field figure final
        follow forest forward fresh friend garden gather gentle glass great green ground group happen harbour heavy
        island journey kitchen ladder large later learn letter level light listen little market matter meadow measure
        middle minute morning mountain music narrow nature never night north notice number ocean often orange order
        paper people picture place plain planet plant question quick quiet reach ready reason record remember river
        round season second shadow short silver simple small sound south spring square station stone story street strong
        summer table thought timber today together travel under valley village water weather window winter yellow
      ].freeze #: Array[String]
      SENTENCE_WORDS = (6..14) #: Range[Integer]
      PARAGRAPH_SENTENCES = (3..6) #: Range[Integer]

      #: (Integer, Random) -> String
      def self.words(count, random) = Array.new(count) { WORDS[random.rand(WORDS.size)] }.join(" ")

      #: (Random) -> String
      def self.sentence(random)
        text = words(random.rand(SENTENCE_WORDS), random)
        "#{text.capitalize}."
      end

      #: (Random) -> String
      def self.paragraph(random)
        sentences = Array.new(random.rand(PARAGRAPH_SENTENCES)) { sentence(random) }
        sentences.join(" ")
      end
    end
  end
end
