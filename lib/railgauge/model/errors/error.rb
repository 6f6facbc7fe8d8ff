# frozen_string_literal: true

module Railgauge
  # A failure that the user can act on: what went wrong, where, and what to do about it.
  class Error < StandardError
    attr_reader :at #: Location?
    attr_reader :hint #: String?
    # Longer evidence, such as the end of a log.
    attr_reader :details #: String?
    # What code decides by, so that the message is free to change.
    attr_reader :code #: Symbol?
    # The name of the variant to blame, which every error that names one must give.
    attr_reader :variant #: String?

    #: (String, ?at: Location?, ?hint: String?, ?details: String?, ?code: Symbol?, ?variant: String?) -> void
    def initialize(message, at: nil, hint: nil, details: nil, code: nil, variant: nil)
      super(message)
      @at = at
      @hint = hint
      @details = details
      @code = code
      @variant = variant
    end

    # The message as `FILE:LINE: message`, then the evidence, then the hint.
    #: () -> String
    def explanation
      headline = [at, message].compact.join(": ")
      evidence = details&.gsub(/^/, "  ")
      advice = "Hint: #{hint}" if hint
      [headline, evidence, advice].compact.join("\n")
    end
  end
end
