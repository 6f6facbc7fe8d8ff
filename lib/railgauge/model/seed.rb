# frozen_string_literal: true

require "digest/sha2"

module Railgauge
  # The owner of all randomness. Each use derives its own stream, so adding one never reorders another.
  class Seed < Value
    attr_reader :number #: Integer

    #: (*(String | Integer | Symbol)) -> Seed
    def derive(*labels) = Seed.new(number: Digest::SHA256.hexdigest([number, *labels].join("\0"))[0, 15].to_s.to_i(16))

    #: (*(String | Integer | Symbol)) -> Random
    def random(*labels) = Random.new(derive(*labels).number)
  end
end
