# frozen_string_literal: true

module Railgauge
  module Measuring
    module Modes
      # The two ways in which a pilot saves time: it is short if it remembers the same programs, and its processes go on
      # as the first round. Either may be absent.
      class Shortcuts
        # Of all that the processes of the first round have played, as a pilot too.
        attr_reader :replies #: SameWork::Replies

        # @rbs @memory: Pilots::Memory?
        # @rbs @first_round: FirstRound?

        # A warm-up that is given needs no long pilot, and sets the age and the actions of every round exactly.
        #: (Workload) -> bool
        def self.open_to?(workload) = workload.mode_traits.sequential? && workload.warmup.nil?

        #: (?memory: Pilots::Memory?, ?first_round: FirstRound?, ?replies: SameWork::Replies) -> void
        def initialize(memory: nil, first_round: nil, replies: SameWork::Replies.new([]))
          @memory = memory
          @first_round = first_round
          @replies = replies
        end

        # Yields the attempt for a try at the pilot. A short one that goes wrong is made again in full.
        #
        # The remembered pilot was watched, and wrote nothing that it should not. So a short one runs as a round does.
        #: (Trials::Attempt) { (Trials::Attempt) -> Pilot } -> Pilot
        def try(attempt)
          short = @memory&.recalls? || false
          attempt.slots.each { |slot| slot.fence.watch_writes = !short }
          @first_round&.start(watched: !short)
          started_at = System::Clock.now
          pilot = replies.keep { yield attempt.with(memory: @memory, first_round: @first_round) }
          pilot.with(seconds: (System::Clock.now - started_at - @first_round&.round&.seconds.to_f).round(3))
        rescue Pilots::Memory::Stale, TrialFailure => error
          @memory&.forget
          (short && !stands?(error)) ? retry : raise
        ensure
          attempt.slots.each { |slot| slot.fence.watch_writes = true }
        end

        # What the pilot's processes measured, unless the finished pilot asks for rounds that are watched.
        #: (Pilot) -> Round?
        def round_for(pilot)
          first_round = @first_round
          first_round.round if first_round && (first_round.watched? || !pilot.uses_shared_temp)
        end

        #: (Pilot) -> void
        def remember(pilot) = @memory&.keep(pilot)

        #: () -> void
        def forget = @memory&.forget

        private

        # A failure among a round's actions is void like any other, and a hang is not worth waiting for twice.
        #: (StandardError) -> bool
        def stands?(error) = error.is_a?(TrialFailure) && (error.final? || @first_round&.begun? || false)
      end
    end
  end
end
