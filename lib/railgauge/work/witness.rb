# frozen_string_literal: true

module Railgauge
  module Work
    # Keeps the replies that one server gives to a series of steps. It reads none of them, so that it can stand beside a
    # timed span.
    class Witness
      # Of bodies. After that, only their sizes are kept.
      MOST_BYTES = 64 * 1024 * 1024 #: Integer
      HUGE_BYTES = 8 * 1024 * 1024 #: Integer
      MOST_STEPS = 100_000 #: Integer

      attr_reader :steps #: Array[Traffic::Step]
      attr_reader :deeds #: Array[Deed]

      # @rbs @masks: Masks?
      # @rbs @room: Integer
      # @rbs @latest: Hash[String, Deed] -- by action
      # @rbs @only_read: bool

      # With masks, it takes the time to keep the checksums of a large body.
      #: (?masks: Masks?) -> void
      def initialize(masks: nil)
        @masks = masks
        start
      end

      # A fresh server is about to be played.
      #: () -> void
      def start
        @steps = []
        @deeds = []
        @room = MOST_BYTES
        @latest = {}
        @only_read = false
      end

      #: (Traffic::Step, Array[Traffic::Response]) -> void
      def see(step, responses)
        return if steps.size >= MOST_STEPS

        @only_read = responses.all?(&:safe?)
        steps << step
        deeds << kept(Deed.new(action: step.action, replies: responses.map { |response| reply_to(response) }))
      end

      # Whether the latest step sent nothing but GET and HEAD.
      #: () -> bool
      def only_read? = @only_read

      private

      # An action that always gives the same replies takes room once.
      #: (Deed) -> Deed
      def kept(deed)
        latest = @latest[deed.action]
        return latest if latest&.same?(deed)

        @room -= deed.replies.sum { |reply| reply.body&.bytesize || 0 }
        @latest[deed.action] = deed
      end

      #: (Traffic::Response) -> Reply
      def reply_to(response)
        bytes = response.bytes
        location = response.header("location") unless response.status == 200
        Reply.new(status: response.status, location:, size: bytes.bytesize, body: body_of(bytes))
      end

      #: (String) -> String?
      def body_of(bytes)
        return unless @room.positive?
        return bytes unless Checksums.needed_for?(bytes)

        masks = @masks
        return unless masks

        # Ruby would let a gigabyte of earlier bodies pile up before it collected them.
        GC.start if bytes.bytesize > HUGE_BYTES
        masks.checksums_of(bytes)
      end
    end
  end
end
