# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Logs
      module Formats
        # The common and combined formats of nginx, Apache, Puma and load balancers: `"GET /posts/7 HTTP/1.1" 200`.
        class AccessLog < Format
          MARK = %r{ HTTP/\d} #: Regexp
          REQUEST = %r{"([A-Z]+) ([^\s"]++) HTTP/[\d.]+" +"?(\d{3})\b} #: Regexp

          private

          # @rbs override
          def mark = MARK

          # @rbs override
          def entry_in(line)
            match = REQUEST.match(line)
            Entry.of(verb: match[1], target: match[2], status: match[3].to_i) if match
          end
        end
      end
    end
  end
end
