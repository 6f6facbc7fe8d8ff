# frozen_string_literal: true

module Railgauge
  module Staging
    # Starts a slot's programs inside the fence, and remembers what they were refused.
    class SlotFence
      # Whether measured programs have every write judged by the warden. Only untimed ones should, unless they need to.
      attr_accessor :watch_writes #: bool
      # Whether a measured program has used /tmp or its like, which is open only to one that is watched.
      attr_reader :used_shared_temp #: bool

      # @rbs @slot: Slot
      # @rbs @permits: Fence::Permits
      # @rbs @refusals: Array[Refusal]

      #: (Slot) -> void
      def initialize(slot)
        @slot = slot
        @permits = Fence::Permits.new(slot.workload, folder: slot.folder)
        @watch_writes = true
        @used_shared_temp = false
        @refusals = []
      end

      #: (measured: bool) -> ProbeClient::ProbeSettings
      def settings(measured:)
        own = {"temporary_folder" => @slot.temporary_folder, "capped_logs" => [File.join(@slot.root, "log")]}
        @permits.settings(watch_writes: watch_writes || !measured) + ProbeClient::ProbeSettings.of(own)
      end

      #: (ProbeClient::ProbedCommand) -> Fence::Warden
      def start(probed) = Fence::Warden.new(probed, log: @slot.log)

      # Takes note of what a program that has ended was refused.
      #: (ProbeClient::Channel, measured: bool) -> void
      def review(channel, measured:)
        # A set-up runs in one slot for all, so what it is refused says nothing of that variant.
        refusals = refusals_in(channel).map { |refusal| measured ? refusal : refusal.with(variant: nil) }
        add_refusals(refusals)
        @slot.trail&.add(channel, refusals)
        @used_shared_temp ||= measured && channel.events.used_shared_temp?
      end

      #: (Array[Refusal]) -> void
      def add_refusals(refusals) = @refusals += refusals

      #: (ProbeClient::Channel, ProbeClient::FailureEvidence) -> Fence::RefusalAdvice
      def advice(channel, evidence) = Fence::RefusalAdvice.new(refusals_in(channel), errors: evidence.errors)

      # Those since the last time, once for each target. A program may name a file or a host after a key.
      #: () -> Array[Refusal]
      def take_refusals
        taken = @refusals.uniq(&:target).first(Refusal::MOST_STORED)
        @refusals = []
        taken.map { |refusal| masked(refusal) }
      end

      private

      #: (Refusal) -> Refusal
      def masked(refusal)
        texts = {target: refusal.target, address: refusal.address, nearest: refusal.nearest}.compact
        refusal.with(**texts.transform_values { |text| System::Masking::Known.scrub(text) })
      end

      # With the app's lines as the user knows them. Only an app's calls can be answered.
      #: (ProbeClient::Channel) -> Array[Refusal]
      def refusals_in(channel)
        channel.events.refusals.uniq(&:target).map do |refusal|
          web = refusal.web && @slot.workload.kind_traits.serves_http
          refusal.with(variant: @slot.name, line: refusal.line&.delete_prefix("#{@slot.root}/"), web:)
        end
      end
    end
  end
end
