# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Logs
      module Formats
        # The line of Heroku's router: `at=info method=GET path="/posts/7?page=2" host=... dyno=web.1 ... status=200`.
        class HerokuRouter < KeyValue
          OWN = / dyno=\S* connect=/ #: Regexp

          private

          # @rbs override
          def own?(line) = line.match?(OWN)
        end
      end
    end
  end
end
