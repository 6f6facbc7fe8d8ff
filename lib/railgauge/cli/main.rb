# frozen_string_literal: true

require "thor"

module Railgauge
  module CLI
    # The program's outermost edge: it turns arguments into a command, and whatever happens into an exit code.
    class Main
      DONE = 0 #: Integer
      GATE_FAILED = 1 #: Integer
      BAD_INPUT = 2 #: Integer
      NOT_MEASURED = 3 #: Integer
      SIGNALLED = 128 #: Integer
      HELP = %w[-h --help].freeze #: Array[String]

      # @rbs @console: Console

      #: (?Console) -> void
      def initialize(console = Console.new)
        @console = console
      end

      #: (Array[String]) -> Integer
      def call(arguments)
        words = normalised(arguments)
        status = Commands.start(words.dup, console: @console, words:, debug: true)
        status.is_a?(Integer) ? status : DONE
      rescue Thor::Error => error
        fail_with(BAD_INPUT, error.message.sub(/\AERROR: /, "").sub("run_file", "run"), "`railgauge help` lists the commands, and `railgauge help COMMAND` their options.")
      rescue Error => error
        fail_with(error.is_a?(InputError) ? BAD_INPUT : NOT_MEASURED, error.explanation)
      rescue Errno::ENOSPC, Errno::EDQUOT, Errno::EFBIG => error
        fail_with(NOT_MEASURED, "the disk is full: #{error.message}", "Hint: free some space, and the same command resumes")
      rescue SystemCallError => error
        fail_with(NOT_MEASURED, error.message)
      rescue SignalException => signal
        SIGNALLED + signal.signo
      rescue StandardError, ScriptError => error
        # Ruby's own exit code would be 1, which here means that a variant was worse.
        fail_with(NOT_MEASURED, "Railgauge has a bug: #{error.full_message(highlight: false)}")
      end

      private

      #: (Array[String]) -> Array[String]
      def normalised(arguments)
        words = arguments.map { |argument| Config::Folder.utf8(argument) }
        raise InputError, "an argument is not valid UTF-8" unless words.all?(&:valid_encoding?)

        words.intersect?(HELP) ? ["help", *words.first(1).grep_v(/\A-|\Ahelp\z/)] : words
      end

      #: (Integer, *String) -> Integer
      def fail_with(status, *lines)
        @console.tell(lines.join("\n"))
        status
      end
    end
  end
end
