# frozen_string_literal: true

module Railgauge
  module Rubies
    # What the output of `bundle install` says: how far it has got, and why it failed.
    class InstallLog
      # One reason for a failure. `final` is whether resolving the gems afresh would fail in the same way.
      class Cause < Value
        attr_reader :sign #: Regexp
        attr_reader :hint #: String
        attr_reader :final #: bool
      end

      GIT = Cause.new(
        sign: /Git error|git must be installed|install git to be able/i, final: true,
        hint: "git could not fetch a gem. Give it access, or if production does not need the gem, " \
          "name its group under `env`, as in `BUNDLE_WITHOUT: development:test:tools`"
      ) #: Cause
      # The first whose sign shows is the one.
      CAUSES = [
        GIT,
        Cause.new(
          sign: /Authentication is required|Bad username or password|Access token could not be/, final: true,
          hint: "export the gem server's credentials, as in BUNDLE_GEMS__EXAMPLE__COM=user:password"
        ),
        Cause.new(
          sign: /Could not (reach host|fetch specs)|Network error while fetching/, final: true,
          hint: "the gem server cannot be reached"
        ),
        Cause.new(
          sign: /Your Ruby version is|requires ruby version|Ruby\0? .*version solving has failed/mi, final: false,
          hint: "the gems need another Ruby: give the variant a `ruby`. `railgauge rubies` lists them"
        ),
        Cause.new(
          sign: /Failed to build gem native extension/, final: false,
          hint: "native gems need a C compiler, make, this Ruby's headers, and those of the library that they wrap"
        )
      ].freeze #: Array[Cause]
      OTHER = Cause.new(sign: //, hint: "make `bundle install` work with this Ruby first", final: false) #: Cause

      COMPILING = /\AInstalling (\S+ \S+).* with native extensions/ #: Regexp
      # Bundler follows a compiler's error with its own frames, wrapped at any space.
      BACKTRACE = /^\s*\S+:\d+:in\s+[`'][^']*'\n/ #: Regexp
      # These would crowd the cause out, as would its repetition in each of Bundler's retries.
      ROUTINE = /^(Using|Fetching|Installing) \S+ \S+.*\n/ #: Regexp
      RETRY = /^Retrying .*?(?=^Retrying |^Git error)/m #: Regexp

      # @rbs @outcome: System::Outcome

      # News of a step that may take minutes.
      #: (String) -> String?
      def self.news_in(line) = line[COMPILING, 1]&.then { |gem| "  compiling #{gem}" }

      #: (System::Outcome) -> void
      def initialize(outcome)
        @outcome = outcome
      end

      #: () -> Cause
      def cause = CAUSES.find { |candidate| @outcome.output.match?(candidate.sign) } || OTHER

      #: () -> String
      def details
        output = @outcome.output.gsub(BACKTRACE, "").gsub(ROUTINE, "").gsub(RETRY, "")
        @outcome.with(output:).tail(25)
      end
    end
  end
end
