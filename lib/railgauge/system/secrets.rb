# frozen_string_literal: true

module Railgauge
  module System
    # Keeps the environment's secrets out of all that is stored or printed.
    class Secrets
      MASK = "[redacted]" #: String
      NAME = /
        KEY|SECRET|TOKEN|PASS|_PWD|CREDENTIAL|AUTH|PRIVATE|DSN|COOKIE|SALT|SIGNATURE|WEBHOOK|\ABUNDLE_\w+__
      /ix #: Regexp
      URL_PASSWORD = %r{(?<=://)[^/\s:@]*:([^\s/]+)(?=@)} #: Regexp

      # Only values that are plainly settings may be stored: a secret can have any name.
      SETTING_NAME = /
        \A(RUBY|MALLOC_|MIMALLOC_|TCMALLOC_|GLIBC_TUNABLES|#{Platform.current.preload_variable}|RAILS_ENV|RACK_ENV)
      /x #: Regexp
      SETTING_VALUE = /\A(-?[\d.]{1,6}|true|false|on|off|yes|no|)\z/i #: Regexp

      # Masking anything shorter would shred a log.
      SHORTEST = 5 #: Integer

      # @rbs @pattern: Regexp

      #: (Experiment) -> Secrets
      def self.of(experiment) = new([ENV.to_h, *experiment.workloads.map(&:env), *experiment.variants.map(&:env)])

      #: (Hash[String, String]) -> Hash[String, String]
      def self.redact(env)
        env.to_h { |name, value| [name, setting?(name, value) ? value : MASK] }
      end

      # Enough to notice that a value has changed, and too little to guess it from.
      #: (String) -> String
      def self.trace(value) = Cache.key(value)[0, 4].to_s

      #: (String, String) -> bool
      def self.setting?(name, value)
        return false if name.match?(NAME)

        name.match?(SETTING_NAME) || value.match?(SETTING_VALUE)
      end
      private_class_method :setting?

      #: (Array[Hash[String, String]]) -> void
      def initialize(envs)
        variables = envs.flat_map(&:to_a)
        secrets = variables.flat_map { |name, value| secrets_in(Utf8.scrubbed(name), Utf8.scrubbed(value)) }
        long_enough = secrets.select { |secret| secret.size >= SHORTEST }
        spellings = long_enough.flat_map { |secret| [secret, as_inspected(secret)] }
        # The longest comes first, since one secret may begin with another.
        @pattern = Regexp.union(spellings.uniq.sort_by { |spelling| -spelling.size })
      end

      #: (String) -> String
      def scrub(text) = Utf8.scrubbed(text).gsub(@pattern, MASK).gsub(URL_PASSWORD, MASK)

      private

      #: (String, String) -> Array[String]
      def secrets_in(name, value)
        secrets = [] #: Array[String]
        secrets << value if name.match?(NAME)
        password = value[URL_PASSWORD, 1]
        secrets << password if password
        secrets
      end

      # An exception's message often has a value with its quotes and backslashes escaped.
      #: (String) -> String
      def as_inspected(secret) = secret.inspect.delete_prefix('"').delete_suffix('"')
    end
  end
end
