# frozen_string_literal: true

module Railgauge
  module CLI
    # The arguments that repeat a run, fit to be stored and shown.
    module Invocation
      # A value may hold commas, so it runs up to the next key of its spec.
      END_OF_VALUE = /(?=,(?:#{Config::Spec::KEYS.join("|")})(?:\.\w+)?=|\z)/ #: Regexp
      PRIVATE_SETTING = /\b(?<key>env\.(?<variable>\w+)|server\.command)=(?<value>.*?)#{END_OF_VALUE}/m #: Regexp
      CODE = /(?<=\bafter_boot=).*?#{END_OF_VALUE}/m #: Regexp
      URL_CREDENTIALS = %r{(?<=://)[^/\s]*@} #: Regexp

      #: (Array[String], System::Secrets) -> Array[String]
      def self.of(arguments, secrets)
        without_out(arguments).map do |word|
          masked = redact_settings(word).gsub(URL_CREDENTIALS, "")
          suspects = System::Masking::Code.suspects_in(word[CODE].to_s)
          secrets.with(suspects).scrub(masked)
        end
      end

      # With the same folder, the command would only print the same result.
      #: (Array[String]) -> Array[String]
      def self.without_out(arguments)
        arguments.reject.with_index do |word, index|
          follows_out = index.positive? && arguments[index - 1] == "--out"
          follows_out || word == "--out" || word.start_with?("--out=")
        end
      end

      # As in the plan, only a value that is plainly a setting is kept.
      #: (String) -> String
      def self.redact_settings(word)
        word.gsub(PRIVATE_SETTING) do
          variable = Regexp.last_match(:variable).to_s
          key = Regexp.last_match(:key)
          redacted = System::Secrets.redact({variable => Regexp.last_match(:value).to_s})
          "#{key}=#{redacted.fetch(variable)}"
        end
      end

      private_class_method :without_out, :redact_settings
    end
  end
end
