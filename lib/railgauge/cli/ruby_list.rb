# frozen_string_literal: true

module Railgauge
  module CLI
    # Lists the Rubies on this machine, or installs one.
    class RubyList < Command
      HEADER = %w[name engine version JITs malloc from path].freeze #: Array[String]

      #: (Array[String]) -> Integer
      def call(words)
        listings = words.empty? ? Rubies::Catalog.new.all : install(version_in(words))
        if options.json?
          console.show_json({rubies: listings.map(&:to_h)})
        else
          console.show_lines(table_of(listings))
        end
        ExitCode::DONE
      end

      private

      #: (Array[String]) -> String
      def version_in(words)
        return words.fetch(1) if words.size == 2 && words.first == "install"

        raise InputError.new(
          "`rubies` takes nothing, or `install VERSION`", hint: "write it like `railgauge rubies install 3.4.8`"
        )
      end

      # Gives the new Ruby as the catalog lists it.
      #: (String) -> Array[Rubies::Listing]
      def install(version)
        installed = Rubies::Installer.new(version, notify: console.notifier).call
        Rubies::Catalog.new.all.select { |listing| File.identical?(listing.executable, installed.executable) }
      end

      #: (Array[Rubies::Listing]) -> Array[String]
      def table_of(listings)
        rows = listings.map { |listing| row_of(listing) }
        Reports::Grid.new([HEADER, *rows], left: HEADER.each_index.to_a).lines
      end

      #: (Rubies::Listing) -> Array[String]
      def row_of(listing)
        jits = listing.jits.empty? ? "none" : listing.jits.join(" ")
        cells = [
          listing.name, listing.engine, listing.version, jits, listing.malloc, listing.source, listing.executable
        ]
        cells.map { |cell| Reports::Text.safe(cell) }
      end
    end
  end
end
