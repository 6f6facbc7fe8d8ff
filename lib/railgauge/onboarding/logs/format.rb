# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Logs
      # One way of writing requests into a log. A subclass has `mark` and `entry_in`, and a row in Parser::FORMATS.
      class Format
        # The requests that end within these lines, which are bytes.
        #: (Array[String]) -> Array[Entry]
        def read(lines) = lines.grep(mark).filter_map { |line| entry_in(line) }

        # Those that have begun and not ended. It is asked where the lines break off, and then forgets them.
        #: () -> Array[Entry]
        def take_unfinished = []

        private

        # A quick test that every line of interest passes.
        #: () -> Regexp
        def mark = raise(NotImplementedError)

        #: (String) -> Entry?
        def entry_in(_line) = raise(NotImplementedError)
      end
    end
  end
end
