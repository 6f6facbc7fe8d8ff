# frozen_string_literal: true

module Railgauge
  module Onboarding
    # An action that `init` proposes, as lines of Ruby.
    class Draft < Value
      defaults weight: 1, problem: nil, calls_outside: false
      LONGEST_NAME = 40 #: Integer

      attr_reader :name #: String
      attr_reader :weight #: Integer
      attr_reader :lines #: Array[String]
      # Why it failed when it was tried.
      attr_reader :problem #: String?
      # Whether it could not be tried to its end, for want of an answer to an outside call.
      attr_reader :calls_outside #: bool

      # Names are made plain, and any that repeat get a number.
      #: (Array[Draft]) -> Array[Draft]
      def self.named_apart(drafts)
        taken = [] #: Array[String]
        drafts.map do |draft|
          name = free_name(plain_name(draft.name), taken)
          taken << name
          draft.with(name:)
        end
      end

      # One that can follow the colon of a symbol.
      #: (String) -> String
      def self.plain_name(text)
        words = text.scrub.downcase.gsub(/[^a-z0-9]+/, "_")
        name = words.gsub(/\A[_\d]+|_\z/, "")[0, LONGEST_NAME].to_s
        name.empty? ? "home" : name
      end

      #: (String, Array[String]) -> String
      def self.free_name(name, taken)
        return name unless taken.include?(name)

        number = 2
        number += 1 while taken.include?("#{name}_#{number}")
        "#{name}_#{number}"
      end
      private_class_method :plain_name, :free_name
    end
  end
end
