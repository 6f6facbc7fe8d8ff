# frozen_string_literal: true

module Railgauge
  module Rubies
    # One Ruby on this machine, as `railgauge rubies` shows it.
    class Listing < Value
      ENGINE_AND_NUMBER = /\A(?:(?<engine>ruby|jruby|truffleruby)-?)?(?<number>\d[\d.]*)?\z/i #: Regexp

      # That of its install folder, or else its engine and version.
      attr_reader :name #: String
      attr_reader :engine #: String
      attr_reader :version #: String
      attr_reader :jits #: Array[String]
      attr_reader :malloc #: String
      # The version manager that has it, or "PATH".
      attr_reader :source #: String
      attr_reader :executable #: String

      # A bare version means CRuby, and matches by whole numbers: 3.1 is not 3.10.
      #: (String) -> bool
      def matches?(wanted)
        parts = ENGINE_AND_NUMBER.match(wanted)
        return name == wanted unless parts

        wanted_engine = parts[:engine] || "ruby"
        return false unless engine == wanted_engine.downcase

        number = parts[:number]
        number.nil? || "#{version}.".start_with?("#{number}.")
      end

      #: () -> bool
      def cruby? = engine == "ruby"

      # The version in a form that sorts.
      #: () -> Array[Integer]
      def numbers = version.scan(/\d+/).map { |number| number.to_s.to_i }

      #: () -> String
      def label = cruby? ? version : "#{engine}-#{version}"
    end
  end
end
