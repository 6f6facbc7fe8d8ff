# frozen_string_literal: true

module Railgauge
  module Rubies
    # The part of Railgauge's own environment that a measured Ruby may inherit. An app needs its secrets and service
    # addresses, so most passes; whatever would change the speed of one variant or all, unasked, does not.
    module Environment
      WITHHELD = Regexp.union(
        # Ruby
        /\A(RUBYOPT|RUBYLIB|RUBYGEMS_GEMDEPS)\z/,
        /\ARUBY_/,
        # The linker and malloc
        /\A(#{System::Platform.current.preload_variable}|LD_DEBUG|GLIBC_TUNABLES)\z/,
        /\A(MALLOC_|MIMALLOC_|TCMALLOC_|DYLD_INSERT)/,
        # The server
        /\A(WEB_CONCURRENCY|(RAILS_)?M(IN|AX)_THREADS|PORT|PIDFILE|NOTIFY_SOCKET)\z/,
        /\A(PUMA_|LISTEN_)/,
        # The app
        /\A(RAILS_ENV|RACK_ENV|APP_ENV|DISABLE_BOOTSNAP\w*)\z/,
        /\ABOOTSNAP_/,
        # Bundler
        /\ABUNDLE_(GEMFILE|LOCKFILE|BIN_PATH|PATH\w*|APP_CONFIG|WITH|WITHOUT|ONLY|FROZEN|DEPLOYMENT|CLEAN|VERSION)\z/,
        /\ABUNDLER_/,
        # Railgauge
        /\ARAILGAUGE_PROBE/
      ) #: Regexp

      # What a version manager sets for one Ruby, and would break another.
      GEM_FOLDERS = %w[GEM_HOME GEM_PATH GEM_ROOT].freeze #: Array[String]

      # Under `bundle exec`, Bundler keeps the value that each variable had before, or a mark if it had none.
      BUNDLER_ORIGINAL = "BUNDLER_ORIG_" #: String
      BUNDLER_UNSET = "BUNDLER_ENVIRONMENT_PRESERVER_INTENTIONALLY_NIL" #: String

      # `own_ruby` says that it is for the Ruby that runs Railgauge.
      #: (own_ruby: bool, ?env: Hash[String, String]) -> Hash[String, String]
      def self.inherited(own_ruby:, env: System::Utf8.env)
        passed = before_bundler(env).reject { |name, _| name.b.match?(WITHHELD) }
        own_ruby ? passed : passed.except(*GEM_FOLDERS)
      end

      #: (Hash[String, String]) -> Hash[String, String]
      def self.before_bundler(env)
        kept = env.select { |name, _| name.start_with?(BUNDLER_ORIGINAL) }
        originals = kept.transform_keys { |name| name.delete_prefix(BUNDLER_ORIGINAL) }
        env.merge(originals).reject { |_, value| value == BUNDLER_UNSET }
      end
      private_class_method :before_bundler
    end
  end
end
