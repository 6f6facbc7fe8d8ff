# frozen_string_literal: true

module RailgaugeProbe
  # Remembers what went wrong, so that the controller can say more than "500".
  module Failure
    MOST_CAUSES = 10

    class << self
      attr_accessor :latest
    end

    # An exception and its causes, outermost first.
    def self.chain(error)
      links = []
      while error && links.size < MOST_CAUSES
        links << {"class" => error.class.name, "message" => error.message.to_s, "backtrace" => Array(error.backtrace).first(40)}
        error = error.respond_to?(:cause) ? error.cause : nil
      end
      links
    end

    def self.announcing
      yield
    rescue SystemExit
      raise
    rescue Exception => error # standard:disable Lint/RescueException -- a SyntaxError or LoadError is the usual one
      Record.announce("crashed", "errors" => chain(error))
      raise
    end

    def self.report
      others = Thread.list - [Thread.current]
      {"errors" => chain(latest), "threads" => others.map { |thread| Array(thread.backtrace).first(200) }}
    end
  end
end
