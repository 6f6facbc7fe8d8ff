# frozen_string_literal: true

module Railgauge
  module Staging
    # The program reached for a database or cache that its trial has no copy of, and the probe stopped it.
    class CopyWanted < StandardError
      attr_reader :slot #: Slot
      attr_reader :request #: ProbeClient::CopyRequest

      # An app may rescue the probe's refusal and go on without its cache, so success is checked as well as failure.
      #: (Slot, ProbeClient::Channel) -> void
      def self.check(slot, channel)
        request = channel.events.copy_request
        raise new(slot, request) if request
      end

      #: (Slot, ProbeClient::CopyRequest) -> void
      def initialize(slot, request)
        super("#{slot.workload.name} wants a copy of its #{request.kind}")
        @slot = slot
        @request = request
      end
    end
  end
end
