# frozen_string_literal: true

module Railgauge
  module ProbeClient
    # How an app's own configuration would have Puma serve, with Puma's defaults for what it leaves out.
    class PumaReport < Reading
      attr_reader :workers #: Integer
      attr_reader :threads #: Integer
      attr_reader :least_threads #: Integer
      attr_reader :preload #: bool
      # By name, the options that it sets and that bear on speed, but which Railgauge's Puma does not take.
      attr_reader :unused #: Hash[String, String]

      # A single process has nothing to preload for.
      #: () -> ServerSettings
      def server = ServerSettings.new(workers:, threads:, preload: (preload if workers.positive?))
    end
  end
end
