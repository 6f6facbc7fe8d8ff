# frozen_string_literal: true

module Railgauge
  module Onboarding
    # An environment variable without which an app does not boot in production mode.
    class MissingVariable < Value
      # As `ENV.fetch` words it.
      COMPLAINT = /KeyError: key not found: "([A-Z][A-Z0-9_]*)"/ #: Regexp
      CREDENTIAL = /(\A|_)(KEY|(KEY|CLIENT)_ID|SID|SECRET|TOKEN|PASS(WORD)?|SALT|PEPPER|USER_?NAME|LOGIN)\z/ #: Regexp
      # These unlock what a run really uses, so only the right value will do.
      UNLOCKING = /\APG|(\A|_)(RAILS_MASTER|DB|DATABASE|POSTGRES|POSTGRESQL|MYSQL|MARIADB|REDIS)_/ #: Regexp
      # Many ciphers want a key of 32 bytes.
      STAND_IN = "made-up-by-railgauge-init-000000" #: String

      attr_reader :name #: String

      # Nil if the app has failed for another reason.
      #: (Error) -> MissingVariable?
      def self.behind(error) = error.message[COMPLAINT, 1]&.then { |name| new(name:) }

      # What the user should know of those that have the stand-in.
      #: (Hash[String, String]) -> String?
      def self.remark_on(env)
        names = env.keys.select { |name| env[name] == STAND_IN }
        return if names.empty?

        "Production mode demands #{names.join(", ")}, so #{Files::EXPERIMENT} has made-up values. To decrypt " \
          "rows of your database, or for `railgauge record`, delete them there and export the real ones."
      end

      # No outside service is called, and the sample rows are encrypted with the same key that reads them.
      #: () -> bool
      def any_value_will_do? = name.match?(CREDENTIAL) && !name.match?(UNLOCKING)

      # The failure, with its remedy.
      #: (Error) -> Error
      def explain(error)
        hint = "if #{name} is an environment variable, export it, or put it under `env` in #{Files::EXPERIMENT}"
        MeasureError.new(error.message, at: error.at, hint:, details: error.details, variant: error.variant)
      end
    end
  end
end
