# frozen_string_literal: true

module Railgauge
  module System
    # Keeps the environment's secrets out of all that is stored or printed.
    class Secrets
      MASK = "[redacted]" #: String
      NAME = /KEY|SECRET|TOKEN|PASS|_PWD|CREDENTIAL|AUTH|PRIVATE|DSN|COOKIE|SALT|SIGNATURE|WEBHOOK|\ABUNDLE_\w+__/i #: Regexp
      URL_PASSWORD = %r{(?<=://)[^/\s:@]*:([^\s/]+)(?=@)} #: Regexp

      # Only values that are plainly settings may be stored: a secret can have any name.
      SETTING_NAME = /\A(RUBY|MALLOC_|MIMALLOC_|TCMALLOC_|GLIBC_TUNABLES|LD_PRELOAD|RAILS_ENV|RACK_ENV)/ #: Regexp
      SETTING_VALUE = /\A(-?[\d.]{1,6}|true|false|on|off|yes|no|)\z/i #: Regexp

      # Masking anything shorter would shred a log.
      SHORTEST = 5 #: Integer

      # @rbs @pattern: Regexp

      #: (Experiment) -> Secrets
      def self.of(experiment) = new([ENV.to_h, *experiment.workloads.map(&:env), *experiment.variants.map(&:env)])

      #: (Hash[String, String]) -> Hash[String, String]
      def self.redact(env)
        env.to_h do |name, value|
          setting = !name.match?(NAME) && (name.match?(SETTING_NAME) || value.match?(SETTING_VALUE))
          [name, setting ? value : MASK]
        end
      end

      # Enough to notice that a value has changed, and too little to guess it from.
      #: (String) -> String
      def self.trace(value) = Cache.key(value)[0, 4].to_s

      #: (Array[Hash[String, String]]) -> void
      def initialize(envs)
        values = envs.flat_map(&:to_a).flat_map do |name, value|
          text = utf8(value)
          [(text if utf8(name).match?(NAME)), text[URL_PASSWORD, 1]].compact
        end
        spellings = values.select { |value| value.size >= SHORTEST }.flat_map { |value| [value, value.inspect[1..-2].to_s] }
        @pattern = Regexp.union(spellings.uniq.sort_by { |value| -value.size })
      end

      #: (String) -> String
      def scrub(text) = utf8(text).gsub(@pattern, MASK).gsub(URL_PASSWORD, MASK)

      private

      #: (String) -> String
      def utf8(text) = text.dup.force_encoding("UTF-8").scrub
    end
  end
end
