# frozen_string_literal: true

module Railgauge
  module Outside
    # Answers the calls of a run. One with no answer goes on to its host only if the fence would let it.
    class Replayer
      # @rbs @answers: Answers
      # @rbs @unanswered: Hash[String, Unanswered]

      #: (Answers) -> void
      def initialize(answers)
        @answers = answers
        @unanswered = {}
      end

      #: () -> bool
      def keeps_connections? = true

      #: (Call, Wire::Caller) -> (Reply | Unanswered)
      def reply_to(call, caller)
        @answers.find(call)&.reply || (pass_on(call, caller) if caller.open) || unanswered(call)
      end

      private

      # Its time has passed already.
      #: (Call, Wire::Caller) -> Reply?
      def pass_on(call, caller)
        Wire::Service.new(call, caller).ask.with(seconds: 0.0, connecting_seconds: 0.0)
      rescue MeasureError
        nil
      end

      # An app that swallows the error comes again with every action, and must not wait for the search.
      #: (Call) -> Unanswered
      def unanswered(call)
        @unanswered[Parts.outline(Generality.pattern_of(call).to_s)] ||= Unanswered.of(call, @answers)
      end
    end
  end
end
