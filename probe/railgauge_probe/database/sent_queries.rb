# frozen_string_literal: true

require_relative "libraries"
require_relative "sql_shape"

module RailgaugeProbe
  module Database
    # Tells of each query that Active Record or Sequel sends, but for cached ones and those about the schema.
    class SentQueries
      UNSENT = %w[CACHE SCHEMA].freeze

      # The block gets the query's shape and its seconds, on the stack that has sent it.
      def initialize(&witness)
        @witness = witness
        @rails = @sequel = false
      end

      # Watches those libraries that have loaded by now.
      def watch
        watch_rails if !@rails && defined?(::ActiveSupport::Notifications)
        watch_sequel if !@sequel && defined?(::Sequel::Database)
      end

      private

      def watch_rails
        @rails = true
        ::ActiveSupport::Notifications.subscribe("sql.active_record") do |_, started, finished, _, event|
          next if event[:cached] || UNSENT.include?(event[:name]) || Libraries.republished?(event)

          @witness.call(SqlShape.of(event[:sql]), finished - started)
        end
      end

      def watch_sequel
        @sequel = true
        Libraries.on_sequel_query { |sql, seconds| @witness.call(SqlShape.of(sql), seconds) }
      end
    end
  end
end
