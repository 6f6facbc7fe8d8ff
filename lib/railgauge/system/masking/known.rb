# frozen_string_literal: true

module Railgauge
  module System
    module Masking
      # Every secret that this process has learned of. There is one list, since a key that one trial gave away must stay
      # out of all that is stored or printed later, by whichever part.
      module Known
        # @rbs!
        #   interface _Feed
        #     # The secrets that have come since it was last asked. Nil once no more can come.
        #     def take: () -> Array[String]?
        #   end

        LOCK = Mutex.new #: Thread::Mutex
        # @rbs self.@secrets: Secrets?
        # @rbs self.@feeds: Hash[String, _Feed]
        # @rbs self.@deferred: Array[^() -> Array[String]]
        @feeds = {}
        @deferred = []

        #: (Array[String]) -> void
        def self.add(values) = LOCK.synchronize { learn(values) }

        # For a caller that has no time to spare: the block runs when a text is next masked.
        #: () { () -> Array[String] } -> void
        def self.add_later(&values) = @deferred << values

        # The feed is asked whenever a text is masked. An earlier one of that name is asked a last time.
        #: (String, _Feed) -> void
        def self.follow(name, feed)
          LOCK.synchronize do
            learn(@feeds[name]&.take.to_a)
            @feeds[name] = feed
          end
        end

        #: (String) -> String
        def self.scrub(text) = secrets.scrub(text)

        # As they are now.
        #: () -> Secrets
        def self.secrets
          LOCK.synchronize do
            news = @feeds.transform_values(&:take)
            @feeds.select! { |name, _feed| news[name] }
            learn(news.values.compact.flatten + @deferred.shift(@deferred.size).flat_map(&:call))
          end
        end

        #: () -> void
        def self.forget
          LOCK.synchronize do
            @secrets = nil
            @feeds.clear
            @deferred.clear
          end
        end

        #: (Array[String]) -> Secrets
        def self.learn(values)
          @secrets = (@secrets || Secrets.new([ENV.to_h])).with(values)
        end
        private_class_method :learn
      end
    end
  end
end
