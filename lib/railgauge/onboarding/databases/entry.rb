# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Databases
      # A database that an app writes to in production, with the one of development that may stand in for it.
      class Entry < Value
        attr_reader :name #: String
        # The app's folder.
        attr_reader :root #: String
        attr_reader :production #: ProbeClient::DatabaseSettings
        # Nil if development has none of that name and kind.
        attr_reader :development #: ProbeClient::DatabaseSettings?
        # Development's first database of that kind.
        attr_reader :neighbour #: ProbeClient::DatabaseSettings?

        #: () -> String
        def adapter = (production.adapter || development&.adapter).to_s

        # On a server. Where development lacks the database, it is a new one beside the first, and starts empty.
        #: () -> ProbeClient::DatabaseSettings?
        def stand_in
          found = development || neighbour&.then { |first| first.with(database: "#{first.database}_#{name}") }
          found&.with(password: found.password && Staging::DevelopmentPasswords::MARK) if found&.database
        end
      end
    end
  end
end
