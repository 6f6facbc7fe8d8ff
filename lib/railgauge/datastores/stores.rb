# frozen_string_literal: true

module Railgauge
  module Datastores
    # The databases and caches of which a trial can have its own. SQLite is not among them: it is a file in the app's
    # copy.
    module Stores
      # @rbs!
      #   interface _Datastore
      #     def handles?: (ProbeClient::CopyRequest) -> bool
      #     def make_copies: (ProbeClient::CopyRequest, folders: Array[String], ruby: System::Command)
      #       -> Array[Resource]
      #     def close: () -> void
      #   end
      #
      #   interface _DatastoreClass
      #     def new: (Workload, notify: notify) -> _Datastore
      #   end

      TABLE = [Postgres, Mysql, Redis, Memcached].freeze #: Array[_DatastoreClass]

      #: (Workload, notify: notify) -> Array[_Datastore]
      def self.for(workload, notify:) = TABLE.map { |store| store.new(workload, notify:) }
    end
  end
end
