# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Databases
      # The kinds of database whose data `init` can set up.
      module Adapters
        # @rbs!
        #   interface _Adapter
        #     # The usual one of its server. Nil for a database in a file.
        #     def port: () -> Integer?
        #     # The URL that leads production's entry to development's data. Nil leaves the entry as it is.
        #     def url_for: (Entry) -> String?
        #   end

        # By the adapter's name in database.yml, or a URL's scheme.
        TABLE = {
          /sqlite/ => Sqlite.new, /postg/ => Postgres.new, /\A(mysql2?|trilogy)\z/ => Mysql.new
        }.freeze #: Hash[Regexp, _Adapter]

        # What the table knows it by, which is the same for all drivers of one kind of database.
        #: (String?) -> Regexp?
        def self.kind_of(name) = TABLE.keys.find { |pattern| pattern.match?(name.to_s) }

        #: (String?) -> _Adapter?
        def self.named(name) = kind_of(name)&.then { |kind| TABLE.fetch(kind) }
      end
    end
  end
end
