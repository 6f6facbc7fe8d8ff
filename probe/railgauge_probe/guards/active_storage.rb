# frozen_string_literal: true

require_relative "../outside_files"

module RailgaugeProbe
  module Guards
    # Sends Active Storage to the disk of the trial's copy, whatever service the app names.
    module ActiveStorage
      # A mirror's services are built one by one, and the others keep their files in the database.
      PRIVATE_ALREADY = /\A(mirror|db|database|postgresql)\z/i

      # For a Disk service whose root lies outside the copy. It copies each of the user's files at its first use.
      module CopiedRoot
        attr_writer :railgauge_origin

        def path_for(key)
          path = super
          original = File.join(@railgauge_origin, path.sub(root.to_s, ""))
          OutsideFiles.copy_once(original, path) if File.file?(original)
          path
        end
      end

      # For a Disk service that stands in for a remote one, whose URLs needed neither a request's host nor a route.
      module OwnUrls
        HOST = "http://localhost"

        [:url, :url_for_direct_upload].each do |name|
          define_method(name) do |key, **options|
            routed = ::Rails.application.routes.url_helpers.respond_to?(:rails_disk_service_url)
            routed ? super(key, **options) : "#{HOST}/#{key}"
          end
        end

        private

        def url_options
          super || {protocol: "http", host: "localhost"}
        end

        # Before Rails 7.
        def current_host
          super || HOST
        end
      end

      Guards.wrap("ActiveStorage::Service::Configurator", :config_for) do |original, (name), _block|
        config = original.call(name)
        remote?(config) ? on_disk(name, config) : config
      end

      Guards.wrap("ActiveStorage::Service::Configurator", :build) do |original, (name), _block|
        service = original.call(name)
        remote?(original.receiver.configurations.fetch(name.to_sym)) ? service.extend(OwnUrls) : service
      end

      Guards.wrap("ActiveStorage::Service::DiskService", :initialize) do |original, (options), _block|
        root = options.fetch(:root).to_s
        stand_in = OutsideFiles.stand_in(root)
        original.receiver.extend(CopiedRoot).railgauge_origin = File.expand_path(root) if stand_in
        original.call(**(stand_in ? options.merge(root: stand_in) : options))
      end

      # An app's own kind of Disk service is led to the copy by its root.
      def self.remote?(config)
        service = config[:service].to_s
        service !~ PRIVATE_ALREADY && !(service =~ /disk/i && config.key?(:root))
      end

      def self.on_disk(name, config)
        root = File.join(RailgaugeProbe.setting("outside"), "storage", name.to_s)
        config.select { |key, _| key == :public }.merge(service: "Disk", root: root)
      end
    end
  end
end
