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
        #     def nil?: () -> false
        #     def ==: (top) -> bool
        #   end

        # By the adapter's name in database.yml, or a URL's scheme.
        TABLE = {
          /sqlite/ => Sqlite.new, /postg/ => Postgres.new, /\A(mysql2?|trilogy)\z/ => Mysql.new
        }.freeze #: Hash[Regexp, _Adapter]

        #: (String?) -> _Adapter?
        def self.named(name) = TABLE.find { |pattern, _adapter| pattern.match?(name.to_s) }&.last
      end
    end
  end
end
