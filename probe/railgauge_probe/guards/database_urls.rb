# frozen_string_literal: true

module RailgaugeProbe
  module Guards
    # Rails lays a variable's URL over an entry of database.yml, unless that has a `url` of its own. If the experiment
    # names another server or user, the rest of the entry would lead astray, or give production's password away.
    module DatabaseUrls
      VARIABLES = RailgaugeProbe.list("database_urls")
      OF_THE_LOGIN = /\A(password|socket|ssl|tls)/
      NAMES_USER = %r{//[^/]+@|[?&]user(name)?=}

      if VARIABLES.any?
        Guards.wrap("Rails::Application::Configuration", :database_configuration) do |original, _arguments, _block|
          making_way(original.call)
        end
      end

      # An environment with one database may leave its name out.
      def self.making_way(environments)
        settings = environments[::Rails.env]
        return environments unless settings.is_a?(Hash) && !::Rails.env.development?

        shared = entries_in(environments["development"]).values.flat_map(&:to_a)
        own = entries_in(settings)
        main = own.key?("primary") ? "primary" : own.keys.find { |name| !own[name]["replica"] }
        entries = own.merge(own) { |name, entry| cleared(entry, url_for(name, name == main), shared) }
        environments.merge(::Rails.env.to_s => named?(settings) ? entries : entries["primary"])
      end

      def self.named?(settings)
        settings.values.all? { |value| value.is_a?(Hash) }
      end

      def self.entries_in(settings)
        return {} unless settings.is_a?(Hash)

        named?(settings) ? settings : {"primary" => settings}
      end

      def self.url_for(name, main)
        variable = (["#{name.upcase}_DATABASE_URL", ("DATABASE_URL" if main)] & VARIABLES).first
        ENV[variable] if variable
      end

      # What development has too is not production's own.
      def self.cleared(entry, url, shared)
        return entry if url.to_s.empty?

        foreign = elsewhere?(entry, url)
        entry.reject do |key, value|
          next !made_from?(url, value) if key == "url"

          foreign && key =~ OF_THE_LOGIN && !shared.include?([key, value])
        end
      end

      # An app may change the variable's scheme, as for PostGIS, or add options.
      def self.made_from?(url, own_url)
        own_url.to_s.include?(url.partition(":").last)
      end

      def self.elsewhere?(entry, url)
        return false unless url =~ NAMES_USER
        return true if entry["url"] && !made_from?(url, entry["url"])

        (entry.values_at("host", "username", "user").compact.map(&:to_s) - url.split(%r{[:/@?&=]})).any?
      end
    end
  end
end
