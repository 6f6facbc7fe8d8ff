# frozen_string_literal: true

module Railgauge
  module Library
    # Counts the queries of Sequel in this process. A logger would allocate their text, and so break recorded budgets.
    module SequelQueries
      TRANSACTION_WORDS = [
        "BEGIN", "START TRANSACTION", "SET TRANSACTION", "COMMIT", "ROLLBACK", "SAVEPOINT", "RELEASE", "Transaction."
      ].freeze #: Array[String]

      # @rbs self.@total: Integer

      @total = 0

      # Is put in front of Sequel::Database. Every adapter runs its queries through this method.
      # @rbs module-self Sequel::_Logging
      module Logging
        #: [T] (String, Object?, ?Object?) { () -> T } -> T
        def log_connection_yield(sql, connection, arguments = nil, &query)
          SequelQueries.see(sql)
          # Steep cannot check a bare `super` with a block.
          super(sql, connection, arguments, &query) # standard:disable Style/SuperArguments
        end
      end

      # Those that the block makes. Nil without Sequel.
      #: () { () -> void } -> Integer?
      def self.count
        loaded = Object.const_defined?(:Sequel) && Sequel.const_defined?(:Database, false)
        Sequel::Database.prepend(Logging) if loaded
        before = @total
        yield
        @total - before if loaded
      end

      #: (String) -> void
      def self.see(sql)
        @total += 1 if TRANSACTION_WORDS.none? { |words| sql.start_with?(words) }
      end
    end
  end
end
