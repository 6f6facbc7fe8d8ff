# frozen_string_literal: true

require "json"

module Railgauge
  module Rubies
    # The Rubies on this machine. What each said of itself is cached until its executable changes.
    class Catalog
      # @rbs @homes: Homes

      #: (?Homes) -> void
      def initialize(homes = Homes.new)
        @homes = homes
      end

      # CRuby and then the other engines, each with the oldest first.
      #: () -> Array[Listing]
      def all
        threads = @homes.installations.map { |installation| Thread.new { listing_of(installation) } }
        listings = threads.filter_map(&:value) #: Array[Listing]
        distinct = listings.uniq { |listing| File.realpath(listing.executable) }
        distinct.sort_by { |listing| [listing.cruby? ? "" : listing.engine, listing.numbers, listing.executable] }
      end

      # Takes a version, an engine or the name of an install folder.
      #: (String, Variant) -> Listing
      def choose(wanted, variant)
        listings = all
        matches = listings.select { |listing| listing.matches?(wanted) }
        chosen = newest(matches) || listings.find { |listing| listing.name == wanted }
        chosen || refuse(wanted, variant, listings)
      end

      private

      # Among equals, the Ruby that runs Railgauge wins.
      #: (Array[Listing]) -> Listing?
      def newest(listings)
        listings.max_by do |listing|
          preference = File.identical?(listing.executable, RbConfig.ruby) ? 1 : 0
          [listing.numbers, preference]
        end
      end

      #: (String, Variant, Array[Listing]) -> bot
      def refuse(wanted, variant, listings)
        names = listings.map { |listing| known_as(listing) }.uniq
        raise InputError.new(
          "variant #{variant.name} asks for Ruby #{wanted}, but this machine has only #{names.join(", ")}",
          at: variant.location("ruby"),
          hint: "run `railgauge rubies install #{wanted}`, or give the path of its executable",
          variant: variant.name
        )
      end

      #: (Listing) -> String
      def known_as(listing)
        return listing.label if listing.name.include?(listing.version)

        "#{listing.name} (#{listing.label})"
      end

      # Nil for a Ruby that does not run.
      #: (Installation) -> Listing?
      def listing_of(installation)
        record = record_path(installation.executable)
        listing = read_record(record) || describe(installation.executable, record)
        listing.with(name: installation.name || listing.label, source: installation.source)
      rescue InputError
        nil
      end

      #: (String) -> String
      def record_path(executable)
        stat = File.stat(executable)
        key = System::Cache.key(VERSION, File.realpath(executable), stat.size, stat.ctime.to_r)
        System::Cache.path("listings", "#{key}.json")
      end

      # A record has only what the Ruby says of itself, so this and `describe` leave the name and the source blank.
      #: (String) -> Listing?
      def read_record(record)
        return unless File.file?(record)

        facts = JSON.parse(File.read(record, encoding: "UTF-8"), symbolize_names: true)
        listing = Listing.new(name: "", source: "", **facts)
        listing if File.exist?(listing.executable)
      end

      #: (String, String) -> Listing
      def describe(executable, record)
        ruby = Interpreter.describe(executable, nil)
        facts = {
          engine: ruby.engine,
          version: ruby.engine_version,
          jits: ruby.jits,
          malloc: ruby.malloc,
          executable: ruby.executable
        }
        System::Cache.locked(File.dirname(record)) { System::AtomicFile.write(record, JSON.generate(facts)) }
        Listing.new(name: "", source: "", **facts)
      end
    end
  end
end
