# frozen_string_literal: true

require "digest/sha2"

module Railgauge
  # The owner of all randomness. Each use derives its own stream, so adding one never reorders another.
  class Seed < Value
    # As many as make 60 bits.
    HEX_DIGITS = 15 #: Integer

    attr_reader :number #: Integer

    #: (*(String | Integer | Symbol)) -> Seed
    def derive(*labels)
      digest = Digest::SHA256.hexdigest([number, *labels].join("\0"))
      Seed.new(number: digest[0, HEX_DIGITS].to_s.to_i(16))
    end

    #: (*(String | Integer | Symbol)) -> Random
    def random(*labels) = Random.new(derive(*labels).number)
  end
end
