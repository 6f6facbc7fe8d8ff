# frozen_string_literal: true

module Railgauge
  module Rubies
    # The part of Railgauge's own environment that a measured Ruby may inherit. An app needs its secrets and service
    # addresses, so most passes; whatever would change the speed of one variant or all, unasked, does not.
    module Environment
      WITHHELD = Regexp.union(
        /\A(RUBYOPT|RUBYLIB|RUBYGEMS_GEMDEPS|LD_PRELOAD|LD_DEBUG|GLIBC_TUNABLES|WEB_CONCURRENCY|M(IN|AX)_THREADS)\z/,
        /\A(RAILS_ENV|RACK_ENV|APP_ENV|RAILS_M(IN|AX)_THREADS|DISABLE_BOOTSNAP\w*|PORT|PIDFILE|NOTIFY_SOCKET)\z/,
        /\A(RUBY_|MALLOC_|MIMALLOC_|TCMALLOC_|DYLD_INSERT|PUMA_|BOOTSNAP_|BUNDLER_|LISTEN_|RAILGAUGE_PROBE)/,
        /\ABUNDLE_(GEMFILE|LOCKFILE|BIN_PATH|PATH\w*|APP_CONFIG|WITH|WITHOUT|ONLY|FROZEN|DEPLOYMENT|CLEAN|VERSION)\z/
      ) #: Regexp

      # What a version manager sets for one Ruby, and would break another.
      GEM_FOLDERS = %w[GEM_HOME GEM_PATH GEM_ROOT].freeze #: Array[String]

      # Under `bundle exec`, Bundler keeps the value that each variable had before, or this mark if it had none.
      BUNDLER_UNSET = "BUNDLER_ENVIRONMENT_PRESERVER_INTENTIONALLY_NIL" #: String

      #: (own_ruby: bool, ?env: Hash[String, String]) -> Hash[String, String]
      def self.inherited(own_ruby:, env: ENV.to_h)
        before_bundler = env.select { |name, _| name.start_with?("BUNDLER_ORIG_") }
          .transform_keys { |name| name.delete_prefix("BUNDLER_ORIG_") }
        env.merge(before_bundler).reject do |name, value|
          value == BUNDLER_UNSET || name.b.match?(WITHHELD) || (!own_ruby && GEM_FOLDERS.include?(name))
        end
      end
    end
  end
end
