# frozen_string_literal: true

module Railgauge
  module Work
    # What a program did for one action, iteration or run.
    class Deed < Value
      attr_reader :action #: String
      attr_reader :replies #: Array[Reply]
      # Nil where only the replies were watched.
      attr_reader :effects #: Effects?

      #: (action: String, ?replies: Array[Reply], ?effects: Effects?) -> void
      def initialize(action:, replies: [], effects: nil)
        @action = action
        @replies = replies
        @effects = effects
        freeze
      end

      # Byte for byte.
      #: (Deed) -> bool
      def same?(other) = effects == other.effects && each_reply_matches?(other) { |own, theirs| own.same?(theirs) }

      #: (Deed) { (Reply, Reply) -> bool } -> bool
      def each_reply_matches?(other)
        return false unless replies.size == other.replies.size

        replies.each_with_index.all? { |reply, index| yield reply, other.replies.fetch(index) }
      end

      # Of its replies, in bytes.
      #: () -> Integer
      def size = replies.sum(&:size)

      #: () -> bool
      def whole? = replies.all?(&:body)
    end
  end
end
