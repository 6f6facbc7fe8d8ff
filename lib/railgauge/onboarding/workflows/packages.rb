# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Workflows
      # The Ubuntu packages that an app's gems need. Redis and memcached are programs and no services, since each trial
      # starts its own.
      module Packages
        BY_GEM = {
          "charlock_holmes" => %w[libicu-dev],
          "curb" => %w[libcurl4-openssl-dev],
          "dalli" => %w[memcached],
          "idn-ruby" => %w[libidn-dev],
          "mini_magick" => %w[imagemagick],
          "mysql2" => %w[default-libmysqlclient-dev],
          "pg" => %w[libpq-dev],
          "redis" => %w[redis-server],
          "redis-client" => %w[redis-server],
          "rgeo" => %w[libgeos-dev],
          "rmagick" => %w[libmagickwand-dev],
          "ruby-filemagic" => %w[libmagic-dev],
          "ruby-vips" => %w[libvips42t64],
          "rugged" => %w[cmake],
          "sidekiq" => %w[redis-server],
          "streamio-ffmpeg" => %w[ffmpeg]
        }.freeze #: Hash[String, Array[String]]

        #: (Project) -> Array[String]
        def self.for(project) = BY_GEM.slice(*project.gems).values.flatten.uniq.sort
      end
    end
  end
end
