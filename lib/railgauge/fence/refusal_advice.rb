# frozen_string_literal: true

module Railgauge
  module Fence
    # Words what the fence refused to a program that then failed, and the way forward.
    class RefusalAdvice
      MOST_SHOWN = 8 #: Integer
      # Ruby ends the message of a failed call with its path.
      DENIED_PATH = %r{\APermission denied.* - (/.*)\z} #: Regexp
      REFUSED_ERRORS = /Permission denied|Connection refused|readonly database/i #: Regexp

      # @rbs @refusals: Array[Refusal]
      # @rbs @errors: Array[ProbeClient::RaisedError]

      # `errors` are the exception that the program failed with and its causes, if it is known to have had one.
      #: (Array[Refusal], errors: Array[ProbeClient::RaisedError]) -> void
      def initialize(refusals, errors:)
        @errors = errors
        @refusals = refusals.empty? ? unannounced : refusals
      end

      # The refusal that the failure came from. A program may have swallowed some, and failed for another reason.
      #: () -> Refusal?
      def cause
        return @refusals.last if @errors.empty?

        text = @errors.map(&:headline).join("\n")
        named = @refusals.reverse.find { |refusal| text.include?(refusal.target) }
        named || (@refusals.last if text.match?(REFUSED_ERRORS))
      end

      #: () -> String?
      def details
        return if @refusals.empty?

        shown = @refusals.last(MOST_SHOWN)
        # An app may swallow the error of a call, and fail later for want of its answer.
        swallowed = shown.find(&:web?) unless cause&.web?
        advice = "If it needs that answer, #{way_to_answer(swallowed)}" if swallowed
        ["The fence refused:", *shown.map { |refusal| "  #{refusal}" }, *advice].join("\n")
      end

      #: () -> String?
      def hint
        refusal = cause
        return unless refusal
        return "an outside call has no answer: #{way_to_answer(refusal)}" if refusal.web?

        "a trial may touch only its own copy. #{way_forward(refusal)}"
      end

      #: () -> Symbol?
      def code = cause&.web? ? :outside_call : nil

      private

      # In a timed trial the kernel refuses a write without telling the warden.
      #: () -> Array[Refusal]
      def unannounced
        paths = @errors.filter_map { |error| error.message[DENIED_PATH, 1] }
        paths.map { |target| Refusal.new(kind: Refusal::WRITE, target:) }
      end

      #: (Refusal) -> String
      def way_to_answer(refusal)
        again = " again, with the same variants, as the recording may be stale" if refusal.nearest
        "run `railgauge record`#{again}, or answer it in the scenario with `#{refusal.answer_example}`. " \
          "`allow: [#{(refusal.address || refusal.target).inspect}]` lets every call through"
      end

      #: (Refusal) -> String
      def way_forward(refusal)
        if refusal.name_lookup?
          "To let it reach a host, give the workload `allow: [\"HOST:PORT\"]`"
        elsif refusal.database
          "Railgauge makes and drops the databases itself, so use only the one in DATABASE_URL or the app's settings"
        elsif refusal.database_server?
          "Name the database in DATABASE_URL under `env`. With the pg gem in the bundle, each trial gets a copy of it"
        elsif refusal.write?
          "Write inside the app or to TMPDIR, or let it change that path with `allow: [#{refusal.target.inspect}]`"
        else
          "Turn that service off for benchmarks, or let it be reached with `allow: [#{refusal.target.inspect}]`"
        end
      end
    end
  end
end
