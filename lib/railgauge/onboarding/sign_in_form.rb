# frozen_string_literal: true

module Railgauge
  module Onboarding
    # How users sign in to a Rails app, as probe/tasks/routes.rb reports it.
    class SignInForm < Reading
      defaults scope: nil, login: ""

      # "Devise", or "Rails" for its generated authentication.
      attr_reader :kind #: String
      # The path of the page with the form, and the path that it is sent to.
      attr_reader :page #: String
      attr_reader :post #: String
      # The key under which the form sends its fields, if any.
      attr_reader :scope #: String?
      # The field that names the account.
      attr_reader :login #: String
    end
  end
end
