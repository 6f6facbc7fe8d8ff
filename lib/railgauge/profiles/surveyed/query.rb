# frozen_string_literal: true

module Railgauge
  module Profiles
    module Surveyed
      # The queries of one shape, line and action, over a whole trial.
      class Query < Reading
        # @rbs!
        #   type identity = [String, String?, Integer?]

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
        # The seconds of the slowest of them.
        attr_reader :longest #: Float

        # What tells it from the others of its action, in any trial.
        #: () -> identity
        def identity = [sql, file, line]

        # Their seconds, had the slowest been like the others. That one may have met a GC, or a cold cache.
        #: () -> Float
        def usual_seconds = (times > 1) ? (seconds - longest) / (times - 1) * times : 0.0

        #: () -> String?
        def written_table = sql[WRITTEN_TABLE, 1]
      end
    end
  end
end
