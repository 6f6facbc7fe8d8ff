# frozen_string_literal: true

module Railgauge
  module System
    # Writes whole numbers for people.
    module Digits
      # With commas between the thousands.
      #: (Integer) -> String
      def self.grouped(number) = number.to_s.gsub(/(?<=\d)(?=(?:\d{3})+\z)/, ",")
    end
  end
end
