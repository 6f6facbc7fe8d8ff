# frozen_string_literal: true

module Railgauge
  module ProbeClient
    # What can be learned of a process that failed: its exceptions, where it is stuck, and the end of its log.
    class FailureEvidence
      FRAMES = 4 #: Integer
      LOG_LINES = 20 #: Integer
      LOG_BYTES = 256 * 1024 #: Integer
      PATIENCE_SECONDS = 2.0 #: Float

      # @rbs @slot: Staging::Slot
      # @rbs @channel: Channel
      # @rbs @reports: Array[Hash[String, untyped]]?

      # The server's output, or the app's own log file where it wrote there.
      #: (Staging::Slot) -> String
      def self.log(slot)
        files = [slot.log, *(slot.copied? ? Dir.glob("log/*.log", base: slot.stage.root) : []).map { |path| File.join(slot.stage.root, path) }]
        files.select { |file| File.file?(file) }.map do |file|
          File.binread(file, LOG_BYTES, [File.size(file) - LOG_BYTES, 0].max).to_s.dup.force_encoding("UTF-8").scrub
        end.join
      end

      # One of the probe's exceptions in a line.
      #: (Hash[String, untyped]) -> String
      def self.summary(error) = "#{error["class"]}: #{error["message"].to_s.lines.first.to_s.strip[0, 200]}"

      #: (Staging::Slot, Channel) -> void
      def initialize(slot, channel)
        @slot = slot
        @channel = channel
      end

      # The outermost exception in a line, if there is one.
      #: () -> String?
      def exception = errors.first&.then { |error| FailureEvidence.summary(error) }

      #: (hung: bool) -> String
      def details(hung:)
        [*chain, *(stuck if hung), *log_tail].join("\n")
          .gsub(@slot.stage.root, @slot.workload.root).gsub(/\e\[[\d;]*m/, "").gsub(/[^[:print:]\n\t]/, "")
      end

      private

      #: () -> Array[Hash[String, untyped]]
      def reports
        @reports ||= @channel.pids("listening").reverse.filter_map { |pid| @channel.ask(pid, "failure", timeout_seconds: PATIENCE_SECONDS) }
      end

      #: () -> Array[Hash[String, untyped]]
      def errors
        crash = @channel.events("crashed").first
        (crash ? [crash] : reports).map { |record| record.fetch("errors") }.find(&:any?) || []
      end

      #: () -> Array[String]
      def chain
        errors.each_with_index.flat_map do |error, depth|
          message = error["message"].to_s.lines.first(8).join.strip[0, 1000]
          ["#{"caused by " if depth.positive?}#{error["class"]}: #{message}", *frames(error.fetch("backtrace"))]
        end
      end

      #: () -> Array[String]
      def stuck
        threads = reports.flat_map { |report| report.fetch("threads") }
        busy = threads.find { |backtrace| backtrace.any? { |frame| frame.start_with?(@slot.stage.root) } } || threads.max_by(&:size)
        busy ? ["It was stuck", *frames(busy)] : []
      end

      # The innermost frame, then the app's own.
      #: (Array[String]) -> Array[String]
      def frames(backtrace)
        own = backtrace.select { |frame| frame.start_with?(@slot.stage.root, "after_boot") }
        (backtrace.first(own.empty? ? FRAMES : 1) | own).reject { |frame| frame.start_with?(Channel::FOLDER) }
          .first(FRAMES).map { |frame| "  at #{frame}" }
      end

      # A backtrace through gems would push the telling lines out of sight.
      #: () -> Array[String]
      def log_tail
        lines = FailureEvidence.log(@slot).lines(chomp: true).reject do |line|
          line.strip.empty? || (line.match?(/\A\s*(from )?\S.*:\d+:in [`']/) && !line.match?(/\) ?\z/) && !line.include?(@slot.stage.root))
        end
        lines.empty? ? [] : ["End of its log:", *lines.last(LOG_LINES).map { |line| "  #{line[0, 400]}" }]
      end
    end
  end
end
