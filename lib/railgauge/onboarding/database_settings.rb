# frozen_string_literal: true

module Railgauge
  module Onboarding
    # One database's entry in a Rails app's config/database.yml.
    class DatabaseSettings < Reading
      defaults adapter: nil, database: nil, url: nil, host: nil, port: nil, username: nil, user: nil, password: nil

      attr_reader :adapter #: String?
      # Its name, or for SQLite its file.
      attr_reader :database #: String?
      attr_reader :url #: String?
      attr_reader :host #: String?
      attr_reader :port #: String?
      # Rails takes the user under either name.
      attr_reader :username #: String?
      attr_reader :user #: String?
      attr_reader :password #: String?
    end
  end
end
