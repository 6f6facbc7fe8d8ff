# frozen_string_literal: true

require_relative "problem"

module RailgaugeProbe
  module Seeds
    # Faker and FFaker, which an app's data expects Bundler to have loaded. They take seconds, so only on demand.
    module FakeText
      def self.load_for(files)
        text = files.map { |file| File.binread(file) }.join
        Problem.of { load_faker } if text.match?(/\bFaker\b/)
        Problem.of { load_ffaker } if text.match?(/\bFFaker\b/)
      end

      def self.load_faker
        require "faker"
        Faker::Config.random = @random ||= Random.new(1)
      end

      def self.load_ffaker
        require "ffaker"
        FFaker::Random.seed = 1
      end
      private_class_method :load_faker, :load_ffaker
    end
  end
end
