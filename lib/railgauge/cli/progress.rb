# frozen_string_literal: true

require "io/console"
require "ruby-progressbar"

module Railgauge
  module CLI
    # Shows the round, the intervals so far and the time left: as a bar on a terminal, and as plain lines elsewhere.
    class Progress
      BAR_COLUMNS = 14 #: Integer

      # @rbs @console: Console
      # @rbs @bar: untyped

      #: (Console) -> void
      def initialize(console)
        @console = console
      end

      #: (String, ?code: Symbol?) -> void
      def note(text, code: nil) = @bar ? @bar.log(@console.clean(text)) : @console.tell(text)

      #: (Run) -> void
      def update(run)
        outlook = Analysis::Outlook.new(run)
        text = Reports::Interim.status(outlook)
        return @console.tell(text) unless columns > 2 * BAR_COLUMNS

        title = text[0, columns - BAR_COLUMNS]
        @bar ||= ProgressBar.create(output: @console.err, format: "[%B] %t", title:, total: nil, autofinish: false, throttle_rate: 0)
        @bar.total = [outlook.expected_rounds, @bar.progress].max
        @bar.progress = run.rounds.size
        @bar.total = outlook.expected_rounds
        @bar.title = title
      end

      #: () -> void
      def close
        @console.err.print("\r\e[K") if @bar
        @bar = nil
      end

      private

      #: () -> Integer
      def columns = (@console.err.tty? && ENV["TERM"] != "dumb") ? @console.err.winsize.last : 0
    end
  end
end
