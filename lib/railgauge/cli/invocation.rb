# frozen_string_literal: true

module Railgauge
  module CLI
    # The arguments that repeat a run, fit to be stored and shown.
    module Invocation
      # With the same folder, the command would only print the same result.
      #: (Array[String], System::Secrets) -> Array[String]
      def self.of(arguments, secrets)
        kept = arguments.each_with_index.reject { |word, index| word.match?(/\A--out(=|\z)/) || (index.positive? && arguments[index - 1] == "--out") }
        kept.map { |word, _| secrets.scrub(masked(word)) }
      end

      # As in the plan, only a value that is plainly a setting is kept. A value may hold commas, so all up to the next key goes.
      #: (String) -> String
      def self.masked(word)
        word.gsub(/\b(env\.(\w+)|server\.command)=(.*?)(?=,(?:#{Config::Spec::KEYS.join("|")})(?:\.\w+)?=|\z)/mo) do
          key, name, value = Regexp.last_match&.captures
          "#{key}=#{System::Secrets.redact({name.to_s => value.to_s}).values.first}"
        end.gsub(%r{(?<=://)[^/\s]*@}, "")
      end
      private_class_method :masked
    end
  end
end
