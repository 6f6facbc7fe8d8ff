# frozen_string_literal: true

require "securerandom"
require_relative "account"
require_relative "problem"

module RailgaugeProbe
  module Seeds
    # Has the app write the same rows each time on one day. The clock cannot stand at a fixed date, since pages leave
    # out what is old.
    module Repeatable
      module SeededBytes
        RANDOM = Random.new(1)

        def gen_random(count)
          RANDOM.bytes(count)
        end

        def bytes(count)
          RANDOM.bytes(count)
        end
      end

      # The accounts' password keeps its real cost, since signing in may be measured, and is hashed once.
      module QuickHashes
        CHEAPEST = 4
        SALT = "railgaugerailgaugerai."
        KNOWN = {}

        def create(secret, options = {})
          cost = secret.to_s.start_with?(Account::PASSWORD) ? options[:cost] || BCrypt::Engine.cost : CHEAPEST
          salt = format("$2a$%02d$%s", [cost, CHEAPEST].max, SALT)
          new(KNOWN[[secret.to_s.dup, salt]] ||= BCrypt::Engine.hash_secret(secret.to_s, salt))
        end
      end

      def self.start
        Random.srand(1)
        SecureRandom.singleton_class.prepend(SeededBytes)
        require "active_support/testing/time_helpers"
        Object.new.extend(ActiveSupport::Testing::TimeHelpers).travel_to(Time.now.utc.beginning_of_day)
        BCrypt::Password.singleton_class.prepend(QuickHashes) unless Problem.of { require "bcrypt" }
      end
    end
  end
end
