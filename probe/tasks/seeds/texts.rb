# frozen_string_literal: true

require "digest"
require_relative "names"

module RailgaugeProbe
  module Seeds
    # Made-up text for one attribute of one row. The same names and number always give the same text.
    class Texts
      WORDS = %w[
        river garden window market signal harbor meadow lantern pocket village timber copper ladder orchard canvas
        morning journey compass kitchen library station thunder blanket pebble forest island bridge candle
      ].freeze
      PROSE = Names.words("body description content text summary bio about notes? message comments? memo excerpt")
      # The first that matches the attribute's name gives its likeliest shape.
      SHAPES = {
        Names.words("e?mail") => :email,
        Names.words("url uri link website homepage permalink") => :url,
        Names.words("domain host hostname") => :host,
        Names.words("phone mobile tel fax") => :phone,
        Names.words("ip") => :ip_address,
        Names.words("uuid guid") => :uuid,
        Names.words("token digest hash key salt secret checksum") => :hex,
        Names.words("zip zipcode postcode postal") => :digits,
        Names.words("title subject headline question caption") => :title,
        PROSE => :prose,
        Names.words("name label firstname lastname") => :name
      }.freeze
      FIXED = {
        Names.words("locale language lang") => -> { I18n.default_locale.to_s },
        Names.words("zone timezone tz") => -> { "UTC" },
        Names.words("currency") => -> { "USD" },
        Names.words("country") => -> { "US" },
        Names.words("colou?r") => -> { "#336699" }
      }.freeze
      OTHER_SHAPES = [:word, :name, :letters, :code, :digits, :email, :url, :phone, :hex, :prose].freeze

      def initialize(table, attribute, number)
        @attribute = attribute
        @number = number + 1
        @hex = Digest::SHA256.hexdigest("#{table} #{attribute} #{number}")
        @random = Random.new(@hex[0, 8].to_i(16))
      end

      # The likeliest first.
      def candidates(long:)
        fixed = FIXED.select { |pattern, _| pattern.match?(@attribute) }.values.map(&:call)
        shape = SHAPES.find { |pattern, _| pattern.match?(@attribute) }&.last || (long ? :prose : :word)
        fixed + ([shape] | OTHER_SHAPES).map { |name| send(name) }
      end

      def uuid
        "#{@hex[0, 8]}-#{@hex[8, 4]}-4#{@hex[13, 3]}-8#{@hex[17, 3]}-#{@hex[20, 12]}"
      end

      private

      def words(count)
        WORDS.sample(count, random: @random).join(" ")
      end

      def word
        "#{words(1)}#{@number}"
      end

      def name
        "#{words(2).titleize} #{@number}"
      end

      def title
        "#{words(5).capitalize} #{@number}"
      end

      def prose
        sentences = Array.new(5) { "#{words(8).capitalize}." }
        "#{title}. #{sentences.first(2).join(" ")}\n\n#{sentences.drop(2).join(" ")}"
      end

      def letters
        @number.to_s.tr("0-9", "a-j") + words(1)
      end

      def code
        "#{words(1)[0, 3].upcase}#{format("%03d", @number)}"
      end

      def digits
        (10_000 + @number).to_s
      end

      def email
        "#{word}@example.com"
      end

      def host
        "#{word}.example.com"
      end

      def url
        "https://#{host}/#{words(1)}"
      end

      def phone
        format("+1202555%04d", 100 + @number)
      end

      def ip_address
        "192.0.2.#{@number % 250 + 1}"
      end

      def hex
        @hex[0, 32]
      end
    end
  end
end
