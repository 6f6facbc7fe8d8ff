# frozen_string_literal: true

module Railgauge
  # For tests that have Work::Checker compare programs that are only blocks.
  module WorkCase
    # Plays a block, which gets the variant's name and the step's index, and gives a body or Work::Effects.
    class Player
      attr_reader :runs

      def initialize(steps, columns, &program)
        @steps = steps
        @columns = columns
        @program = program
        @runs = []
      end

      def play(variants, run:)
        @runs.concat(variants)
        variants.to_h do |name|
          deeds = Array.new(@steps) { |step| deed_of(@program.call(name, step)) }
          [name, Work::Transcript.new(deeds:, at_boot: Work::Effects.new(columns: @columns.fetch(name, [])))]
        end
      end

      private

      def deed_of(output)
        return Work::Deed.new(action: "act", effects: output) if output.is_a?(Work::Effects)

        reply = Work::Reply.new(status: 200, location: nil, size: output.bytesize, body: output.b)
        Work::Deed.new(action: "act", replies: [reply])
      end
    end

    def checker(baselines: {"new" => "old"}, **masks)
      Work::Checker.new("shop", baselines:, masks: Work::Masks.new(**masks))
    end

    def player(steps: 12, columns: {}, &program) = Player.new(steps, columns, &program)

    # The samples of the differences between the variants "old" and "new".
    def samples(steps: 12, columns: {}, **settings, &program)
      checker(**settings).check(player(steps:, columns:, &program)).map(&:sample)
    end

    def samples_between(old, new, **settings) = samples(steps: 1, **settings) { |name| (name == "old") ? old : new }
  end
end
