# frozen_string_literal: true

require "thor"

module Railgauge
  module CLI
    # The program's outermost edge: it turns arguments into a command, and whatever happens into an exit code.
    class Main
      HELP_FLAGS = %w[-h --help].freeze #: Array[String]
      USAGE_HINT = "`railgauge help` lists the commands, and `railgauge help COMMAND` their options." #: String
      FULL_DISK_HINT = "Hint: free some space, and the same command resumes" #: String

      # @rbs @console: Console

      #: (?Console) -> void
      def initialize(console = Console.new)
        @console = console
      end

      #: (Array[String]) -> Integer
      def call(arguments)
        dispatch(words_of(arguments))
      rescue Thor::Error => error
        fail_with(ExitCode::BAD_INPUT, usage_message(error), USAGE_HINT)
      rescue InputError => error
        fail_with(ExitCode::BAD_INPUT, error.explanation)
      rescue Error => error
        fail_with(ExitCode::NOT_MEASURED, error.explanation)
      rescue Errno::ENOSPC, Errno::EDQUOT, Errno::EFBIG => error
        fail_with(ExitCode::NOT_MEASURED, "the disk is full: #{error.message}", FULL_DISK_HINT)
      rescue SystemCallError => error
        fail_with(ExitCode::NOT_MEASURED, error.message)
      rescue SignalException => signal
        ExitCode::SIGNALLED + signal.signo
      rescue StandardError, ScriptError => error
        # Ruby's own exit code would be 1, which here means that a variant was worse.
        fail_with(ExitCode::NOT_MEASURED, "Railgauge has a bug: #{error.full_message(highlight: false)}")
      end

      private

      #: (Array[String]) -> Array[String]
      def words_of(arguments)
        words = arguments.map { |argument| System::Utf8.labelled(argument) }
        raise InputError, "an argument is not valid UTF-8" unless words.all?(&:valid_encoding?)

        words.intersect?(HELP_FLAGS) ? help_words(words.fetch(0)) : words
      end

      # Thor understands `help COMMAND`, but not `COMMAND --help`.
      #: (String) -> Array[String]
      def help_words(first_word)
        return ["help"] if first_word == "help" || first_word.start_with?("-")

        ["help", first_word]
      end

      # With `debug`, Thor raises its errors in place of printing them. `help` and `version` give no exit code.
      #: (Array[String]) -> Integer
      def dispatch(words)
        status = Commands.start(words.dup, console: @console, words:, debug: true)
        status.is_a?(Integer) ? status : ExitCode::DONE
      end

      # Thor names a command by its method, and reserves the name `run`.
      #: (Thor::Error) -> String
      def usage_message(error) = error.message.delete_prefix("ERROR: ").sub("run_file", "run")

      #: (Integer, *String) -> Integer
      def fail_with(status, *lines)
        @console.tell(lines.join("\n"))
        status
      end
    end
  end
end
