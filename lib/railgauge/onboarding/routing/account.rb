# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Routing
      # The accounts that the seeds have made, as probe/tasks/routes.rb finds them.
      class Account < Reading
        defaults token: nil

        PASSWORD = "Railgauge-sample-1" #: String

        attr_reader :model #: String
        # The columns that name an account.
        attr_reader :logins #: Array[String]
        # The methods that lead from an account to its API token, such as "api_keys.first.token".
        attr_reader :token #: String?

        # Ruby for the scenario's `account`.
        #: () -> String
        def code
          column = logins.fetch(0)
          "#{model}.find_by!(#{column}: #{login_code(column, number: "number")})"
        end

        # Ruby for what goes in the field or column of that name. `number` is Ruby for the user's number.
        #: (String, number: String) -> String
        def login_code(field, number:)
          names, addresses = logins.partition { |column| !column.include?("mail") }
          by_address = names.empty? || (addresses.any? && field.match?(/mail/i))
          "\"railgauge\#{#{number}}#{"@example.com" if by_address}\""
        end
      end
    end
  end
end
