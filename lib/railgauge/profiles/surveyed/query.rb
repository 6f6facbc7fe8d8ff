# frozen_string_literal: true

module Railgauge
  module Profiles
    module Surveyed
      # The queries of one shape, line and action, over a whole trial.
      class Query < Reading
        defaults file: nil, line: nil, label: nil

        WRITTEN_TABLE = /\A(?:INSERT(?: \w+)* INTO|UPDATE|DELETE FROM) ["`]?(\w+)/i #: Regexp

        # Without its values.
        attr_reader :sql #: String
        attr_reader :file #: String?
        attr_reader :line #: Integer?
        # The action's.
        attr_reader :label #: String?
        attr_reader :times #: Integer
        attr_reader :seconds #: Float

        #: () -> String?
        def written_table = sql[WRITTEN_TABLE, 1]
      end
    end
  end
end
