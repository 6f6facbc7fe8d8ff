# frozen_string_literal: true

module Railgauge
  module Staging
    # One command that runs to its end in a variant's copy of the app, and is not measured.
    class Task
      TIMEOUT_SECONDS = 1800 #: Integer

      # @rbs @slot: Slot
      # @rbs @words: Array[String]
      # @rbs @purpose: String

      # The command for one of the probe's own tasks.
      #: (String) -> Array[String]
      def self.probe_words(name) = ["ruby", File.join(ProbeClient::Channel::FOLDER, "tasks/#{name}.rb")]

      # `purpose` is the workload's key that gave the command, or else what it is for.
      #: (Slot, Array[String], purpose: String) -> void
      def initialize(slot, words, purpose:)
        @slot = slot
        @words = words
        @purpose = purpose
      end

      # Gives the line to its probe, which has what it announced.
      #: () -> ProbeClient::Channel
      def run
        probed = @slot.commands.task_command(@words)
        failure = await_failure(probed)
        CopyWanted.check(@slot, probed.channel)
        raise error_for(failure, probed.channel) if failure

        probed.channel
      end

      private

      # Nil if it went well.
      #: (ProbeClient::ProbedCommand) -> String?
      def await_failure(probed)
        oom_watch = System::OomWatch.new
        ending = @slot.fence.start(probed).finish(timeout_seconds: TIMEOUT_SECONDS.to_f)
        @slot.fence.review(probed.channel, measured: false)
        return "took over #{TIMEOUT_SECONDS} s" unless ending
        return "floods its output" if probed.channel.events.flooded?

        [ending, oom_watch.cause].compact.join(": ") unless ending.success?
      end

      #: (String, ProbeClient::Channel) -> MeasureError
      def error_for(failure, channel)
        workload = @slot.workload
        evidence = @slot.failure_evidence(channel)
        program = File.basename(@words.grep_v(/=/).first.to_s)
        message = "#{@purpose} of #{workload.name} failed under variant #{@slot.name}: `#{program}` #{failure}"
        message += " (#{evidence.exception})" if evidence.exception
        advice = @slot.fence.advice(channel, evidence)
        details = [advice.details, evidence.details(hung: false)].compact.join("\n")
        at = workload.locations[@purpose]
        MeasureError.new(message, at:, hint: advice.hint, details:, code: advice.code, variant: @slot.name)
      end
    end
  end
end
