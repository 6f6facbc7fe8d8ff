# frozen_string_literal: true

module Railgauge
  # A failure that the user can act on: what went wrong, where, and what to do about it.
  class Error < StandardError
    attr_reader :at #: Location?
    attr_reader :hint #: String?
    # Longer evidence, such as the end of a log.
    attr_reader :details #: String?

    #: (String, ?at: Location?, ?hint: String?, ?details: String?) -> void
    def initialize(message, at: nil, hint: nil, details: nil)
      super(message)
      @at = at
      @hint = hint
      @details = details
    end

    # The message as `FILE:LINE: message`, then the evidence, then the hint.
    #: () -> String
    def explanation
      [[at, message].compact.join(": "), details&.gsub(/^/, "  "), hint && "Hint: #{hint}"].compact.join("\n")
    end
  end
end
