# frozen_string_literal: true

module Railgauge
  module Datastores
    # Another way in which the program names a database that has a copy already.
    class DatabaseAlias < Resource
      # @rbs @copy: DatabaseCopy

      #: (String, copy: DatabaseCopy) -> void
      def initialize(key, copy:)
        super(key)
        @copy = copy
      end

      # @rbs override
      def probe_settings = @copy.settings_under(key)
    end
  end
end
