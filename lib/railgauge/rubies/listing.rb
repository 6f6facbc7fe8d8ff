# frozen_string_literal: true

module Railgauge
  module Rubies
    # One Ruby on this machine, as `railgauge rubies` shows it.
    class Listing < Value
      VERSIONED = /\A(?:(ruby|jruby|truffleruby)-?)?(\d[\d.]*)?\z/i #: Regexp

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
        parts = VERSIONED.match(wanted) or return name == wanted
        number = parts[2]
        engine == (parts[1] || "ruby").downcase && (number.nil? || "#{version}.".start_with?("#{number}."))
      end

      #: () -> Array[Integer]
      def numbers = version.scan(/\d+/).map { |number| number.to_s.to_i }

      #: () -> String
      def label = (engine == "ruby") ? version : "#{engine}-#{version}"
    end
  end
end
