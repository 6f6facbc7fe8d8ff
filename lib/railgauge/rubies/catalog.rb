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

      # By engine, the oldest first.
      #: () -> Array[Listing]
      def all
        found = @homes.executables.map { |file, source, name| Thread.new { listing(file, source, name) } }.filter_map(&:value)
        found.uniq { |each| File.realpath(each.executable) }.sort_by { |each| [(each.engine == "ruby") ? "" : each.engine, each.numbers, each.executable] }
      end

      # The newest match. Among equals, the Ruby that runs Railgauge wins.
      #: (String, Variant) -> Listing
      def choose(wanted, variant)
        found = all
        found.select { |each| each.matches?(wanted) }.max_by { |each| [each.numbers, File.identical?(each.executable, RbConfig.ruby) ? 1 : 0] } ||
          found.find { |each| each.name == wanted } ||
          raise(InputError.new(
            "variant #{variant.name} asks for Ruby #{wanted}, but this machine has only #{found.map { |each| known_as(each) }.uniq.join(", ")}",
            at: variant.location("ruby"), hint: "run `railgauge rubies install #{wanted}`, or give the path of its executable"
          ))
      end

      private

      #: (Listing) -> String
      def known_as(listing) = listing.name.include?(listing.version) ? listing.label : "#{listing.name} (#{listing.label})"

      #: (String, String, String?) -> Listing?
      def listing(file, source, name)
        listing = Listing.new(name: "", source:, **facts(file))
        listing.with(name: name || listing.label)
      rescue InputError
        nil
      end

      #: (String) -> Hash[Symbol, untyped]
      def facts(file)
        stat = File.stat(file)
        record = System::Cache.path("listings", "#{System::Cache.key(VERSION, File.realpath(file), stat.size, stat.ctime.to_r)}.json")
        saved = JSON.parse(File.read(record, encoding: "UTF-8"), symbolize_names: true) if File.file?(record)
        return saved if saved && File.exist?(saved.fetch(:executable))

        ruby = Interpreter.describe(file, nil)
        {engine: ruby.engine, version: ruby.config.fetch("engine_version"), jits: ruby.jits, malloc: ruby.malloc, executable: ruby.executable}.tap do |found|
          System::Cache.locked(File.dirname(record)) { System::AtomicFile.write(record, JSON.generate(found)) }
        end
      end
    end
  end
end
