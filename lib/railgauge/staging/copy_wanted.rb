# frozen_string_literal: true

module Railgauge
  module Staging
    # The app reached for a database or cache that its trial has no copy of, and the probe stopped it.
    class CopyWanted < StandardError
      attr_reader :slot #: Slot
      # The probe's event: `kind` and, for PostgreSQL, `original` and `connection`.
      attr_reader :request #: Hash[String, untyped]

      # An app may rescue the probe's refusal and go on without its cache, so success is checked as well as failure.
      #: (Slot, ProbeClient::Channel) -> void
      def self.check(slot, channel)
        request = channel.events("copy_wanted").first
        raise new(slot, request) if request
      end

      #: (Slot, Hash[String, untyped]) -> void
      def initialize(slot, request)
        super("#{slot.workload.name} connects to #{"a " if request["kind"].include?(" ")}#{request["kind"]} that Railgauge has no copy of")
        @slot = slot
        @request = request
      end
    end
  end
end
