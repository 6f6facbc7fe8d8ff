# frozen_string_literal: true

module Railgauge
  module Staging
    # Runs one command to its end in a variant's copy of the app.
    module Task
      TIMEOUT_SECONDS = 1800 #: Integer

      # The command for one of the probe's own tasks.
      #: (String) -> Array[String]
      def self.own(name) = ["ruby", File.join(ProbeClient::Channel::FOLDER, "tasks/#{name}.rb")]

      # `purpose` is the workload's key that gave the command, or else what it is for. Gives the line to its probe.
      #: (Slot, Array[String], purpose: String) -> ProbeClient::Channel
      def self.run(slot, words, purpose:)
        command, channel = slot.task(words)
        ending = System::Child.supervise(command, output: slot.log) do |child|
          deadline = System::Clock.now + TIMEOUT_SECONDS
          sleep(0.01) until child.status || System::Clock.now > deadline
          child.ending || "took over #{TIMEOUT_SECONDS} s" unless child.status&.success?
        end
        CopyWanted.check(slot, channel)
        return channel unless ending

        evidence = ProbeClient::FailureEvidence.new(slot, channel)
        raise MeasureError.new(
          "#{purpose} of #{slot.workload.name} failed under variant #{slot.name}: `#{File.basename(words.grep_v(/=/).first.to_s)}` #{ending}#{evidence.exception&.then { |text| " (#{text})" }}",
          at: slot.workload.locations[purpose], details: evidence.details(hung: false)
        )
      end
    end
  end
end
