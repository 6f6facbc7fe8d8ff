# frozen_string_literal: true

module Railgauge
  module Traffic
    # Turns whatever a scenario's code raised into an error that points at the scenario's line.
    class Mistake
      LONGEST_MESSAGE = 300 #: Integer
      # Prism puts the reason under the quoted line; the older parser puts it first, after the file and line.
      PRISM_REASON = /^\s*\|\s*\^~* (.+)$/ #: Regexp
      OLDER_PREAMBLE = /\A.*?:\d+: (syntax errors?,? ?)?/ #: Regexp

      # @rbs @error: Exception
      # @rbs @file: String?
      # @rbs @fallback: Location?

      # The fallback is for an error whose backtrace never passes through the file.
      #: (Exception, ?file: String?, ?fallback: Location?) -> void
      def initialize(error, file: nil, fallback: nil)
        @error = error
        @file = file
        @fallback = fallback
      end

      #: () -> Error
      def to_error = build_error(description)

      # The actor names the action and the user, and the request is the one that was under way.
      #: (String, Request?) -> Error
      def to_action_error(actor, request)
        actor = System::Utf8.scrubbed(actor)
        return build_error("#{actor}: #{description}") unless request

        problem = "#{request}: #{description}"
        error = build_error("#{actor}, #{problem}")
        error.problem = problem if error.is_a?(ActionFailure)
        error
      end

      private

      #: (String) -> Error
      def build_error(message)
        error = @error
        at = location || @fallback
        case error
        when NoResponse then NoResponse.new(message, at:, hint: error.hint, timeout: error.timeout?)
        when Error then reword(error, message, at: error.at || at)
        else ScenarioError.new(message, at:, hint: unknown_name&.hint)
        end
      end

      #: (Error, String, at: Location?) -> Error
      def reword(error, message, at:)
        error_class = error.is_a?(InputError) ? ScenarioError : error.class
        error_class.new(
          message, at:, hint: error.hint, details: error.details, code: error.code, variant: error.variant
        )
      end

      #: () -> String
      def description = System::Utf8.scrubbed(discreet_message)

      # Ruby's own words for these quote source lines or inspect the receiver, and either may hold a password.
      #: () -> String
      def discreet_message
        error = @error
        case error
        when Error then error.message
        when SystemExit then "a scenario must not call `exit` or `abort`"
        when SyntaxError then "syntax error: #{syntax_reason}"
        when NameError then unknown_name&.message || first_line
        when FrozenError then "cannot change a frozen #{receiver_of(error).class} (FrozenError)"
        else "#{first_line} (#{error.class})"
        end
      end

      #: () -> String
      def full_text = System::Masking::Known.scrub(@error.message)

      #: () -> String
      def first_line
        line = full_text.lines(chomp: true).first.to_s
        line[0, LONGEST_MESSAGE].to_s
      end

      #: () -> String
      def syntax_reason = full_text[PRISM_REASON, 1] || first_line.sub(OLDER_PREAMBLE, "")

      #: () -> UnknownName?
      def unknown_name
        error = @error
        UnknownName.new(error, receiver_of(error)) if error.is_a?(NameError) && error.name
      end

      # An error that the scenario built itself has none.
      #: (NameError[Object] | FrozenError[Object]) -> Object?
      def receiver_of(error)
        error.receiver
      rescue ArgumentError
        Object.new
      end

      # Paths are compared as bytes, since under LANG=C they come in several encodings.
      #: () -> Location?
      def location
        file = @file
        return unless file

        prefix = "#{file}:".b
        frame = frames.find { |candidate| candidate.start_with?(prefix) }
        Location.new(file:, line: frame.delete_prefix(prefix).to_i) if frame
      end

      # A syntax error has its place in its message, since the file never ran.
      #: () -> Array[String]
      def frames
        backtrace = @error.backtrace.to_a.map(&:b)
        @error.is_a?(SyntaxError) ? @error.message.b.lines + backtrace : backtrace
      end
    end
  end
end
