# frozen_string_literal: true

module Railgauge
  module ProbeClient
    # What can be learned of a process that failed: its exceptions, where it is stuck, and the end of its log.
    class FailureEvidence
      FRAMES = 4 #: Integer
      LOG_LINES = 20 #: Integer
      LOG_COLUMNS = 400 #: Integer
      PATIENCE_SECONDS = 2.0 #: Float
      COLOUR = /\e\[[\d;]*m/ #: Regexp
      UNPRINTABLE = /[^[:print:]\n\t]/ #: Regexp
      FRAME = /\A\s*(from )?\S.*:\d+:in [`']/ #: Regexp
      # The first line of a backtrace ends with the exception's class.
      CLASS_AT_END = /\) ?\z/ #: Regexp

      # @rbs @channel: Channel
      # @rbs @log: String
      # @rbs @root: String
      # @rbs @shown_root: String
      # @rbs @reports: Array[FailureReport]?

      # The program ran in `root`, which is a copy of what the user knows as `shown_root`.
      #: (Channel, log: String, root: String, shown_root: String) -> void
      def initialize(channel, log:, root:, shown_root:)
        @channel = channel
        @log = log
        @root = root
        @shown_root = shown_root
      end

      # Its exception and the causes of that, outermost first.
      #: () -> Array[RaisedError]
      def errors = @channel.events.crash || reports.map(&:errors).find(&:any?) || []

      # The outermost exception in a line, if there is one.
      #: () -> String?
      def exception = errors.first&.summary

      # The innermost line of the app's own code that its exception has passed, as "app/jobs/bill_job.rb:7".
      #: () -> String?
      def own_line
        frame = errors.flat_map(&:backtrace).find { |line| line.start_with?("#{@root}/") }
        frame&.delete_prefix("#{@root}/")&.sub(/:in .*/m, "")
      end

      #: (hung: bool) -> String
      def details(hung:)
        lines = chain_of_errors
        lines += where_stuck if hung
        lines += end_of_log
        lines.join("\n").gsub(@root) { @shown_root }.gsub(COLOUR, "").gsub(UNPRINTABLE, "")
      end

      private

      # From the processes that still answer, newest first.
      #: () -> Array[FailureReport]
      def reports
        @reports ||= @channel.events.listening_pids.reverse.filter_map do |pid|
          answer = @channel.ask(pid, "failure", timeout_seconds: PATIENCE_SECONDS)
          FailureReport.from_stored(answer) if answer
        end
      end

      #: () -> Array[String]
      def chain_of_errors
        errors.each_with_index.flat_map do |error, depth|
          headline = depth.zero? ? error.headline : "caused by #{error.headline}"
          [headline, *telling_frames(error.backtrace)]
        end
      end

      #: () -> Array[String]
      def where_stuck
        backtraces = reports.flat_map(&:threads)
        in_own_code = backtraces.find { |backtrace| backtrace.any? { |frame| frame.start_with?(@root) } }
        stuck = in_own_code || backtraces.max_by(&:size)
        stuck ? ["It was stuck", *telling_frames(stuck)] : []
      end

      # The innermost frame, then the app's own.
      #: (Array[String]) -> Array[String]
      def telling_frames(backtrace)
        own = backtrace.select { |frame| frame.start_with?(@root, "after_boot") }
        innermost = backtrace.first(own.empty? ? FRAMES : 1)
        frames = (innermost | own).reject { |frame| frame.start_with?(Channel::FOLDER) }
        frames.first(FRAMES).map { |frame| "  at #{frame}" }
      end

      #: () -> Array[String]
      def end_of_log
        lines = @log.lines(chomp: true).reject { |line| line.strip.empty? || frame_in_gem?(line) }
        return [] if lines.empty?

        ["End of its log:", *lines.last(LOG_LINES).map { |line| "  #{line[0, LOG_COLUMNS]}" }]
      end

      # A backtrace through gems would push the telling lines out of sight.
      #: (String) -> bool
      def frame_in_gem?(line) = line.match?(FRAME) && !line.match?(CLASS_AT_END) && !line.include?(@root)
    end
  end
end
