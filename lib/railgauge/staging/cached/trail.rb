# frozen_string_literal: true

module Railgauge
  module Staging
    module Cached
      # What the programs of one step have looked at, been refused and given away.
      class Trail
        attr_reader :refusals #: Array[Refusal]
        attr_reader :secrets #: Array[String]
        attr_reader :started_at #: Time

        # @rbs @file: String
        # @rbs @spoilt: bool

        #: (Slot) -> void
        def initialize(slot)
          @file = File.join(slot.folder, "reads")
          @refusals = []
          @secrets = []
          @spoilt = false
          @started_at = Time.now
          File.write(@file, "")
        end

        #: () -> ProbeClient::ProbeSettings
        def probe_settings = ProbeClient::ProbeSettings.of({"reads_file" => @file})

        # For a program that has ended.
        #: (ProbeClient::Channel, Array[Refusal]) -> void
        def add(channel, refusals)
          @refusals += refusals
          @secrets |= channel.secrets
        end

        # Keeps a result that may be bad luck out of the cache.
        #: () -> void
        def spoil = @spoilt = true

        #: () -> bool
        def spoilt? = @spoilt

        # As probe/warden/reads.rb writes them.
        #: () -> Array[String]
        def notes = File.binread(@file).split("\0").uniq
      end
    end
  end
end
