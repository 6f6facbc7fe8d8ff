# frozen_string_literal: true

module Railgauge
  module Profiles
    module Surveyed
      # A table that a query's plan reads from end to end.
      class Scan < Reading
        # The query, without its values.
        attr_reader :sql #: String
        # "sqlite", "postgresql" or "mysql".
        attr_reader :database #: String
        attr_reader :table #: String
        attr_reader :rows #: Integer
        # Active Record's type of each, by name.
        attr_reader :columns #: Hash[String, String]
        # The columns of each, the primary key's first.
        attr_reader :indexes #: Array[Array[String]]
        # The folder of its database's migrations.
        attr_reader :migrations #: String
      end
    end
  end
end
