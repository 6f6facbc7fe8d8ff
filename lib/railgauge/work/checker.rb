# frozen_string_literal: true

module Railgauge
  module Work
    # Finds the differences in one workload's work. Whatever looks like one is played again, by the baseline and the
    # variant in turn, until it has proved to be noise or to be real. Each later run of a variant lies between two of
    # its baseline's, so no tick of a clock can pass for a difference.
    class Checker
      # @rbs!
      #   interface _Player
      #     # Plays the same steps each time, in fresh processes. `run` counts from 0 for each variant.
      #     def play: (Array[String], run: Integer) -> Hash[String, Transcript]
      #   end

      # Of a round's time, for looking through its replies.
      SCREENING_SHARE = 0.04 #: Float
      # After this many rounds whose suspicions came to nothing, the replies are too unsteady to be worth more replays.
      MOST_VAIN_REPLAYS = 3 #: Integer

      attr_reader :masks #: Masks

      # @rbs @workload: String
      # @rbs @baselines: Hash[String, String]
      # @rbs @noise: Hash[String, Hash[String, Noise::Model]] -- by baseline and action
      # @rbs @found: Array[Difference]
      # @rbs @vain_replays: Integer

      # `baselines` has the baseline of each variant that is compared.
      #: (String, baselines: Hash[String, String], masks: Masks) -> void
      def initialize(workload, baselines:, masks:)
        @workload = workload
        @baselines = baselines
        @masks = masks
        @noise = baselines.values.to_h { |name| [name, {}] }
        @found = []
        @vain_replays = 0
      end

      # The baselines come first.
      #: () -> Array[String]
      def variants = @baselines.values.uniq | @baselines.keys

      #: (_Player) -> Array[Difference]
      def check(player)
        transcripts = player.play(variants, run: 0)
        inquiries = @baselines.keys.map { |variant| inquiry(variant, transcripts) }
        settle(inquiries.each(&:review), player)
      end

      # @rbs transcripts: Hash[String, Transcript] -- of a round
      # @rbs known: Array[Difference] -- those that need not be found again
      # @rbs seconds: Float -- what the round took
      # @rbs &: (Integer) -> _Player -- gives what plays that many of the round's steps again
      # @rbs return: Array[Difference]
      def check_round(transcripts, known:, seconds:)
        return [] if @vain_replays >= MOST_VAIN_REPLAYS

        leads = leads_in(transcripts, known + @found, seconds * SCREENING_SHARE / @baselines.size)
        return [] if leads.empty?

        count = steps_to_replay(leads.values, transcripts)
        shortened = transcripts.transform_values { |transcript| transcript.first(count) }
        inquiries = leads.map { |variant, own_leads| inquiry(variant, shortened, leads: own_leads) }
        @vain_replays += 1
        differences = settle(inquiries.each(&:review), yield(count))
        @vain_replays -= 1 if differences.any?
        @found += differences
        differences
      end

      private

      #: (String, Hash[String, Transcript], ?leads: Array[Integer]) -> Inquiry
      def inquiry(variant, transcripts, leads: [])
        baseline = @baselines.fetch(variant)
        Inquiry.new(baseline, variant, transcripts, masks:, noise: @noise.fetch(baseline), leads:)
      end

      # By variant. One that is known to differ has its verdict, and is not worth a replay.
      #: (Hash[String, Transcript], Array[Difference], Float) -> Hash[String, Array[Integer]]
      def leads_in(transcripts, known, seconds)
        leads = @baselines.except(*known.map(&:variant)).to_h do |variant, baseline|
          noise = @noise.fetch(baseline)
          screening = Screening.new(transcripts.fetch(baseline), transcripts.fetch(variant), masks:, noise:)
          [variant, screening.leads(seconds:)]
        end
        leads.select { |_variant, steps| steps.any? }
      end

      # A fault that is seldom needs all the steps that there are.
      #: (Array[Array[Integer]], Hash[String, Transcript]) -> Integer
      def steps_to_replay(leads, transcripts)
        seldom = leads.any? { |steps| steps.size < Screening::MOST_LEADS }
        seldom ? transcripts.values.fetch(0).deeds.size : leads.flatten.max.to_i + 1
      end

      #: (Array[Inquiry], _Player) -> Array[Difference]
      def settle(inquiries, player)
        replay_baselines(inquiries.select(&:open?), player, run: 1)
        (1...Suspicion::REPEATS).each do |run|
          open = inquiries.select(&:open?)
          break if open.empty?

          transcripts = player.play(open.map(&:variant), run:)
          open.each { |inquiry| inquiry.variant_runs << transcripts.fetch(inquiry.variant) }
          replay_baselines(open.each(&:review).select { |inquiry| inquiry.suspicions.any? }, player, run: run + 1)
        end
        inquiries.flat_map { |inquiry| inquiry.differences(@workload) }
      end

      #: (Array[Inquiry], _Player, run: Integer) -> void
      def replay_baselines(inquiries, player, run:)
        return if inquiries.empty?

        transcripts = player.play(inquiries.map(&:baseline).uniq, run:)
        inquiries.each do |inquiry|
          inquiry.baseline_runs << transcripts.fetch(inquiry.baseline)
          inquiry.review
        end
      end
    end
  end
end
