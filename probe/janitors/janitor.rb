# frozen_string_literal: true

# A janitor runs in the program's bundle, which has the driver, and outlives a killed Railgauge just long enough.
require "bundler/setup" if ENV["BUNDLE_GEMFILE"]

module RailgaugeProbe
  # Makes databases on request, and drops them all, and no other, when its input ends. Datastores::Janitor is the other
  # end. A request is a line of words between tabs: a method of the subclass, and its arguments.
  #
  #   servers               the host and port of each server that DATABASE_URL may lead to. It must not connect
  #   server                the host, port, numeric address and identity of the one that answers, and the role
  #   size ORIGINAL         its bytes and, if known, the server's folder of data. Nothing if it does not exist
  #   copy NAME ORIGINAL    copies a database of the user's, and gives any notes for the user
  #   create NAME TEMPLATE  copies one of its own, or makes an empty one. NAME may exist already
  #   keep NAME COPY        the same, for a copy that a program has changed
  #
  # The answer is "ok" and the results, or else "refused" or "failed" with a cause and any hint. A subclass also has
  # `drop(name)`, for a database that may not exist, and `interrupt`, which another thread calls if Railgauge ends
  # during a `copy`.
  class Janitor
    # Something that the user can put right.
    class Refused < StandardError
      attr_reader :hint

      def initialize(cause, hint)
        super(cause)
        @hint = hint
      end
    end

    # Something that may pass, such as a lock, and so is no mistake of the user's.
    class Hindered < Refused
    end

    QUESTIONS = %w[servers server size].freeze
    ORDERS = %w[copy create keep].freeze

    def self.disk_full(cause)
      Hindered.new("it is too large for the server's disk (#{cause})",
        "free some room there, compare fewer variants at once, or name a smaller database in DATABASE_URL")
    end

    def serve
      @made = []
      $stdout.sync = true
      %w[INT HUP TERM].each { |signal| trap(signal, "IGNORE") }
      $stdin.each_line { |line| puts line_of(answer(*line.force_encoding("UTF-8").chomp.split("\t"))) }
    ensure
      @made.each { |name| clean_up(name) }
    end

    private

    def answer(request, *arguments)
      return ["ok", *send(request, *arguments)] if QUESTIONS.include?(request)
      raise ArgumentError, "unknown request" unless ORDERS.include?(request)

      @made |= [arguments.first]
      return ["ok", *until_abandoned { copy(*arguments) }] if request == "copy"

      send(request, *arguments)
      ["ok"]
    rescue Refused => refused
      [refused.is_a?(Hindered) ? "failed" : "refused", refused.message, refused.hint]
    rescue => error
      ["failed", error.message]
    end

    # No request comes before the last is answered, so input can only be its end.
    def until_abandoned
      watcher = Thread.new do
        IO.select([$stdin])
        interrupt
      end
      yield
    ensure
      watcher.kill.join
    end

    def line_of(words)
      words.map { |word| word.to_s.b.gsub(/\s*[\t\r\n]\s*/n, " ").strip }.join("\t")
    end

    def clean_up(name)
      drop(name)
    rescue => error
      warn("could not drop #{name}: #{error.message}")
    end
  end
end
