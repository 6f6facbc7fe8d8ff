# frozen_string_literal: true

module RailgaugeProbe
  # Remembers what went wrong, so that the controller can say more than "500".
  module Failure
    MOST_CAUSES = 10
    MOST_ERROR_FRAMES = 40
    MOST_THREAD_FRAMES = 200

    class << self
      attr_accessor :latest
    end

    # An exception and its causes, outermost first.
    def self.chain(error)
      Secrets.tell_variables
      links = []
      while error && links.size < MOST_CAUSES
        links << describe(error)
        error = error.respond_to?(:cause) ? error.cause : nil
      end
      links
    end

    def self.describe(error)
      {
        "class" => error.class.name,
        "message" => error.message.to_s,
        "backtrace" => Array(error.backtrace).first(MOST_ERROR_FRAMES)
      }
    end

    # Tells the controller of an exception on its way out of the block.
    def self.announcing
      yield
    rescue SystemExit
      raise
    rescue Exception => error # standard:disable Lint/RescueException -- a SyntaxError or LoadError is the usual one
      Record.announce("crashed", "errors" => chain(error))
      raise
    end

    # The latest exception, and where the app's threads are now.
    def self.report
      others = Thread.list - [Thread.current]
      backtraces = others.map { |thread| Array(thread.backtrace).first(MOST_THREAD_FRAMES) }
      {"errors" => chain(latest), "threads" => backtraces}
    end
  end
end
