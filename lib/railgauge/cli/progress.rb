# frozen_string_literal: true

require "io/console"
require "ruby-progressbar"

module Railgauge
  module CLI
    # Shows the round, the intervals so far and the time left: as a bar on a terminal, and as plain lines elsewhere.
    class Progress
      BAR_COLUMNS = 14 #: Integer
      ERASE_LINE = "\r\e[K" #: String

      # @rbs @console: Console
      # @rbs @bar: ProgressBar::Base?

      #: (Console) -> void
      def initialize(console)
        @console = console
        @bar = nil
      end

      #: (String, ?code: Symbol?) -> void
      def note(text, code: nil)
        bar = @bar
        return @console.tell(text) unless bar

        @console.err.print(ERASE_LINE)
        bar.log(@console.clean(text))
      end

      #: (Run) -> void
      def update(run)
        outlook = Analysis::Outlook.new(run)
        status = Reports::Interim.status(outlook)
        if terminal_columns > 2 * BAR_COLUMNS
          @bar = draw_bar(status, done: run.rounds.size, total: outlook.expected_rounds)
        else
          @console.tell(status)
        end
      end

      #: () -> void
      def close
        @console.err.print(ERASE_LINE) if @bar
        @bar = nil
      end

      private

      # The gem gives the bar whatever the title leaves of the line, but counts characters, and some take two columns.
      # The line's length is set when a bar is made, so each status gets a new one.
      #: (String, done: Integer, total: Integer) -> ProgressBar::Base
      def draw_bar(status, done:, total:)
        columns = terminal_columns
        title = Reports::Text.truncate(status, columns - BAR_COLUMNS)
        length = columns - Reports::Text.width(title) + title.size
        ProgressBar.create(
          output: @console.err, format: "[%B] %t", title:, length:, starting_at: done, total:,
          autofinish: false, throttle_rate: 0
        )
      end

      # Zero where no bar can be drawn.
      #: () -> Integer
      def terminal_columns
        return 0 if !@console.err.tty? || ENV["TERM"] == "dumb"

        _rows, columns = @console.err.winsize
        columns
      end
    end
  end
end
