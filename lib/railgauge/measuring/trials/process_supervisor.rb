# frozen_string_literal: true

module Railgauge
  module Measuring
    module Trials
      # Looks after one script or command while it runs, and words its failure.
      class ProcessSupervisor
        MOST_OUTPUT_BYTES = 64 * 1024 * 1024 #: Integer

        # Iterations that it has got right.
        attr_accessor :served #: Integer

        # @rbs @slot: Staging::Slot
        # @rbs @channel: ProbeClient::Channel

        #: (Staging::Slot, ProbeClient::Channel) -> void
        def initialize(slot, channel)
          @slot = slot
          @channel = channel
          @served = 0
        end

        #: () -> void
        def check_output
          fail_with("floods its output: it printed over #{MOST_OUTPUT_BYTES >> 20} MB", hint: "make it print less", final: true) if File.size(@slot.log) > MOST_OUTPUT_BYTES
        end

        # What a process said of its settings, as it is stored. One that differs from the variant stops the run.
        #: (Hash[String, untyped]) -> Hash[String, untyped]
        def prove(proof)
          check = Checks::SettingsCheck.new(@slot.launch, proof)
          key, problem = check.mismatch
          return check.summary unless key

          raise MeasureError.new("in #{@slot.workload.name}, variant #{@slot.name} #{problem}", at: @slot.launch.variant.location(key), hint: "the program changed this, or started another Ruby")
        end

        # A `final` failure is not worth another attempt.
        #: (String, ?hint: String?, ?hung: bool, ?final: bool) -> bot
        def fail_with(problem, hint: nil, hung: false, final: hung)
          Staging::CopyWanted.check(@slot, @channel)
          evidence = ProbeClient::FailureEvidence.new(@slot, @channel)
          raise TrialFailure.new(
            "#{@slot.workload.name} under variant #{@slot.name} #{problem}#{evidence.exception&.then { |cause| " (#{cause})" }}",
            variant: @slot.name, served:, final:, at: @slot.workload.location(@slot.workload.kind), hint:, details: evidence.details(hung:).then { |text| text unless text.empty? }
          )
        end
      end
    end
  end
end
