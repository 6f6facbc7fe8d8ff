# frozen_string_literal: true

require "did_you_mean"

module Railgauge
  module Traffic
    # Turns whatever a scenario's code raised into an error that points at the scenario's line.
    class Mistake
      # @rbs @error: untyped
      # @rbs @file: String?

      #: (untyped) -> Location?
      def self.source_of(block)
        file, line = block.source_location
        Location.new(file:, line:) if file
      end

      #: (untyped, Array[untyped]) -> String?
      def self.suggestion(word, known)
        nearest = DidYouMean::SpellChecker.new(dictionary: known.map(&:to_s)).correct(word.to_s).first
        "did you mean `#{nearest}`?" if nearest
      end

      #: (Exception, file: String?) -> void
      def initialize(error, file:)
        @error = error
        @file = file
      end

      # The actor names the action and the user, and the request is the one that was under way.
      #: (fallback: Location?, ?actor: String?, ?request: Request?) -> Error
      def to_error(fallback:, actor: nil, request: nil)
        at = location || fallback
        return rebuild(utf8(message), at) unless actor
        return rebuild("#{utf8(actor)}: #{utf8(message)}", at) unless request

        problem = "#{request}: #{utf8(message)}"
        error = rebuild("#{utf8(actor)}, #{problem}", at)
        error.problem = problem if error.is_a?(ActionFailure)
        error
      end

      private

      #: (String, Location?) -> Error
      def rebuild(text, at)
        case @error
        when NoResponse then NoResponse.new(text, at:, hint: @error.hint, timeout: @error.timeout?)
        when InputError then ScenarioError.new(text, at: @error.at || at, hint: @error.hint, details: @error.details)
        when Error then @error.class.new(text, at: @error.at || at, hint: @error.hint, details: @error.details)
        else ScenarioError.new(text, at:, hint:)
        end
      end

      # Ruby's own words for these quote source lines or inspect the receiver, and either may hold a password.
      #: () -> String
      def message
        case @error
        when Error then @error.message
        when SystemExit then "a scenario must not call `exit` or `abort`"
        when SyntaxError then syntax_message
        when NameError then @error.name ? unknown_name : first_line
        when FrozenError then "cannot change a frozen #{receiver.class} (FrozenError)"
        else "#{first_line} (#{@error.class})"
        end
      end

      #: () -> String
      def first_line = utf8(@error.message).lines.first.to_s.chomp[0, 300].to_s

      # Prism puts the reason under the quoted line; the older parser puts it first.
      #: () -> String
      def syntax_message
        reason = utf8(@error.message)[/^\s*\|\s*\^~* (.+)$/, 1] || first_line.sub(/\A.*?:\d+: (syntax errors?,? ?)?/, "")
        "syntax error: #{reason}"
      end

      #: () -> String
      def unknown_name
        return "unknown constant `#{@error.name}`" if constant?
        return "unknown method or variable `#{@error.name}`" unless @error.is_a?(NoMethodError)

        nameable = [NilClass, Module, ScenarioBuilder, User, Response].any? { |kind| kind === receiver }
        "unknown method `#{@error.name}` for #{nameable ? receiver.inspect : receiver.class}"
      end

      #: () -> untyped
      def receiver
        @error.receiver
      rescue ArgumentError
        Object.new
      end

      #: () -> String?
      def hint
        return unless @error.is_a?(NameError) && @error.name
        return "put it inside `Railgauge.scenario do ... end`" if misplaced?

        Mistake.suggestion(@error.name, known_names)
      end

      # Ruby's own corrections fail on a constant that is missing from an anonymous module, as a scenario's are.
      #: () -> Array[untyped]
      def known_names
        return Object.constants + (receiver.is_a?(Module) ? receiver.constants : []) if constant?

        receiver.public_methods(false) + (@error.respond_to?(:corrections) ? @error.corrections : [])
      end

      #: () -> bool
      def constant? = !@error.is_a?(NoMethodError) && @error.name.match?(/\A[[:upper:]]/)

      #: () -> bool
      def misplaced? = receiver.instance_of?(Object) && %i[action sign_in headers].include?(@error.name)

      # Paths are compared as bytes, since under LANG=C they come in several encodings.
      #: () -> Location?
      def location
        file = @file or return
        prefix = "#{file}:".b
        traces = @error.is_a?(SyntaxError) ? @error.message.b.lines : []
        trace = (traces + @error.backtrace.to_a).map(&:b).find { |entry| entry.start_with?(prefix) }
        Location.new(file:, line: trace.delete_prefix(prefix).to_i) if trace
      end

      #: (String) -> String
      def utf8(text) = text.dup.force_encoding(Encoding::UTF_8).scrub
    end
  end
end
