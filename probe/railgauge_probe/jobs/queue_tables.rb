# frozen_string_literal: true

module RailgaugeProbe
  module Jobs
    # The queues whose jobs are rows in a database.
    module QueueTables
      # By the name of an adapter, that of its model.
      MODELS = {
        "ActiveJob::QueueAdapters::SolidQueueAdapter" => "SolidQueue::Job",
        "ActiveJob::QueueAdapters::DelayedJobAdapter" => "Delayed::Job",
        "ActiveJob::QueueAdapters::DelayedAdapter" => "Delayed::Job",
        "ActiveJob::QueueAdapters::GoodJobAdapter" => "GoodJob::Job",
        "GoodJob::Adapter" => "GoodJob::Job"
      }.freeze

      # Joins a transaction as a record does, which is the one way that every version of Active Record has.
      class OnCommit
        def initialize(&block)
          @block = block
        end

        def committed!(*)
          @block.call
        end

        def rolledback!(*)
        end

        def before_committed!(*)
        end

        def trigger_transactional_callbacks?
          true
        end
        alias_method :has_transactional_callbacks?, :trigger_transactional_callbacks?
      end

      # Delayed Job has other back ends too.
      def self.used_by?(adapter)
        MODELS.key?(adapter) && model_of(adapter).respond_to?(:connection_pool)
      end

      # A row that is rolled back was never a job.
      def self.after_commit(adapter, &block)
        connection = model_of(adapter).connection_pool.active_connection?
        return yield unless connection && connection.transaction_open?

        connection.add_transaction_record(OnCommit.new(&block))
      end

      # A job that stayed would count against its class's limits of concurrency.
      def self.remove(adapter, id)
        model_of(adapter).where(id: id).destroy_all if used_by?(adapter)
      end

      def self.model_of(adapter)
        MODELS.fetch(adapter).safe_constantize
      end
    end
  end
end
