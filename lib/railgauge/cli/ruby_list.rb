# frozen_string_literal: true

module Railgauge
  module CLI
    # Lists the Rubies on this machine, or installs one.
    class RubyList
      # @rbs @words: Array[String]
      # @rbs @format: String
      # @rbs @console: Console

      #: (Array[String], format: String, console: Console) -> void
      def initialize(words, format:, console:)
        @words = words
        @format = format
        @console = console
      end

      #: () -> Integer
      def call
        installed = install unless @words.empty?
        listings = Rubies::Catalog.new.all.select { |each| installed.nil? || File.identical?(each.executable, installed.executable) }
        @console.result((@format == "json") ? Reports::Json.text({format: Reports::Json::FORMAT, rubies: listings.map(&:to_h)}) : table(listings))
        Main::DONE
      end

      private

      #: () -> Rubies::Interpreter
      def install
        raise InputError.new("`rubies` takes nothing, or `install VERSION`", hint: "write it like `railgauge rubies install 3.4.8`") unless @words.size == 2 && @words.first == "install"

        Rubies::Installer.new(@words.fetch(1), notify: ->(text) { @console.tell(text) }).call
      end

      #: (Array[Rubies::Listing]) -> String
      def table(listings)
        rows = listings.map { |each| [each.name, each.engine, each.version, each.jits.empty? ? "none" : each.jits.join(" "), each.malloc, each.source, each.executable] }
        "#{Reports::Grid.new([%w[name engine version JITs malloc from path], *rows.map { |row| row.map { |cell| Reports::Text.safe(cell) } }], left: [*1..6]).lines.join("\n")}\n"
      end
    end
  end
end
