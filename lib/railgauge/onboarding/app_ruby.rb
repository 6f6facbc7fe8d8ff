# frozen_string_literal: true

require "rbconfig"

module Railgauge
  module Onboarding
    # Chooses the Ruby that an app's files ask for, and names it so that other machines can find theirs.
    class AppRuby
      MINOR_VERSION = /\A(?:[a-z]+-)?\d+\.\d+/ #: Regexp

      # @rbs @outline: Outline
      # @rbs @catalog: Rubies::Catalog
      # @rbs @notify: notify
      # @rbs @listings: Array[Rubies::Listing]?

      #: (Outline, notify: notify, ?catalog: Rubies::Catalog) -> void
      def initialize(outline, notify:, catalog: Rubies::Catalog.new)
        @outline = outline
        @notify = notify
        @catalog = catalog
      end

      # A variant's `ruby`. Nil if the app asks for none, or for the very one that runs Railgauge.
      #: (given: String?) -> String?
      def name(given:)
        return portable(given) if given

        pin = find_pin
        return if pin.nil? || pin.met_by?(own_listing)

        listing = closest_to(pin)
        @notify.call("Using Ruby #{listing.label}, since #{pin.file} asks for #{pin.wanted}")
        name_of(listing)
      end

      private

      #: () -> Array[Rubies::Listing]
      def listings = @listings ||= @catalog.all

      # Without a search for the others.
      #: () -> Rubies::Listing
      def own_listing
        Rubies::Listing.new(
          name: "", engine: RUBY_ENGINE, version: RUBY_ENGINE_VERSION, jits: [], malloc: "", source: "",
          executable: RbConfig.ruby
        )
      end

      # A range says less than a version does.
      #: () -> Staging::Revisions::RubyPin?
      def find_pin
        pins = @outline.folders_upward.product(Staging::Revisions::RubyPin::FILES).filter_map do |folder, name|
          file = File.join(folder, name)
          Staging::Revisions::RubyPin.parse(name, AppText.read(file)) if File.file?(file)
        end
        pins.find(&:name) || pins.first
      end

      # Another patch release will do, since the copy of the Gemfile loses its pin.
      #: (Staging::Revisions::RubyPin) -> Rubies::Listing
      def closest_to(pin)
        minor = pin.name.to_s[MINOR_VERSION]
        exact = listings.select { |listing| pin.met_by?(listing) }
        near = listings.select { |listing| minor && listing.matches?(minor) }
        exact.max_by(&:numbers) || near.max_by(&:numbers) || refuse(pin, minor)
      end

      # A path holds on this machine only.
      #: (String) -> String
      def portable(given)
        return given unless given.include?("/")

        listing = listings.find { |candidate| File.identical?(candidate.executable, given) }
        listing ? name_of(listing) : given
      end

      # The shortest name by which a variant gets this very Ruby.
      #: (Rubies::Listing) -> String
      def name_of(listing)
        names = [listing.label[MINOR_VERSION], listing.label, listing.name].compact
        variant = Variant.new(name: "deployed")
        names.find { |name| @catalog.choose(name, variant).executable == listing.executable } || listing.executable
      end

      #: (Staging::Revisions::RubyPin, String?) -> bot
      def refuse(pin, minor)
        raise InputError.new(
          "#{pin.file} asks for Ruby #{pin.wanted}, but this machine has only #{listings.map(&:label).uniq.join(", ")}",
          hint: "run `railgauge rubies install #{minor || "VERSION"}`, or name another with --ruby"
        )
      end
    end
  end
end
