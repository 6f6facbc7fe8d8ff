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
  #   prepare NAME TEMPLATE      starts on a `create` that will follow, on a connection of its own, and answers at once
  #   export NAME FILE           writes one of its own to a file, and gives whether it is worn. Nothing if it cannot
  #   import NAME TEMPLATE FILE  makes one from such a file, and gives whether it could
  #
  # The answer is "ok" and the results, or else "refused" or "failed" with a cause and any hint. A subclass also has
  # `drop(name)`, for a database that may not exist, `create_apart(name, template)`, which gives a Proc to run beside
  # others, and
  # `interrupt`, which another thread calls if Railgauge ends during a `copy`.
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
    ORDERS = %w[copy create keep prepare import].freeze

    def self.disk_full(cause)
      Hindered.new("it is too large for the server's disk (#{cause})",
        "free some room there, compare fewer variants at once, or name a smaller database in DATABASE_URL")
    end

    def serve
      @made = []
      @preparing = {}
      $stdout.sync = true
      %w[INT HUP TERM].each { |signal| trap(signal, "IGNORE") }
      $stdin.each_line { |line| puts line_of(answer(*line.force_encoding("UTF-8").chomp.split("\t"))) }
    ensure
      @preparing.each_value { |_template, thread| thread.join }
      @made.each { |name| clean_up(name) }
    end

    private

    def answer(request, *arguments)
      @preparing.each_value { |_template, thread| thread.join } unless request == "prepare"
      return ["ok", *send(request, *arguments)] if QUESTIONS.include?(request)
      return ["ok", *attempt { export(*arguments) }] if request == "export"
      raise ArgumentError, "unknown request" unless ORDERS.include?(request)

      @made |= [arguments.first]
      ["ok", *carry_out(request, *arguments)]
    rescue Refused => refused
      [refused.is_a?(Hindered) ? "failed" : "refused", refused.message, refused.hint]
    rescue => error
      ["failed", error.message]
    end

    def carry_out(order, name, *arguments)
      template, thread = @preparing.delete(name)
      prepared = thread && thread.value && [template] == arguments
      return until_abandoned { copy(name, *arguments) } if order == "copy"
      return attempt { import(name, *arguments) } if order == "import"

      send(order, name, *arguments) unless prepared && order == "create"
      []
    end

    # If it fails, the `create` tries again and has the error.
    def prepare(name, template)
      work = create_apart(name, template)
      @preparing[name] = [template, Thread.new { attempt(&work) }]
    end

    # For what only saves time.
    def attempt
      yield
    rescue => error
      warn(error.message)
      nil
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
