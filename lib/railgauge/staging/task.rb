# frozen_string_literal: true

module Railgauge
  module Staging
    # One command that runs to its end in a variant's copy of the app, and is not measured.
    class Task
      TIMEOUT_SECONDS = 1800 #: Integer
      POLL_SECONDS = 0.01 #: Float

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
        failure = System::Child.supervise(probed.command, output: @slot.log) { |child| await_failure(child) }
        CopyWanted.check(@slot, probed.channel)
        raise error_for(failure, probed.channel) if failure

        probed.channel
      end

      private

      # Nil if it went well.
      #: (System::Child) -> String?
      def await_failure(child)
        deadline = System::Clock.now + TIMEOUT_SECONDS
        sleep(POLL_SECONDS) until child.status || System::Clock.now > deadline
        return if child.status&.success?

        child.ending || "took over #{TIMEOUT_SECONDS} s"
      end

      #: (String, ProbeClient::Channel) -> MeasureError
      def error_for(failure, channel)
        workload = @slot.workload
        evidence = @slot.failure_evidence(channel)
        program = File.basename(@words.grep_v(/=/).first.to_s)
        message = "#{@purpose} of #{workload.name} failed under variant #{@slot.name}: `#{program}` #{failure}"
        message += " (#{evidence.exception})" if evidence.exception
        details = evidence.details(hung: false)
        MeasureError.new(message, at: workload.locations[@purpose], details:, variant: @slot.name)
      end
    end
  end
end
