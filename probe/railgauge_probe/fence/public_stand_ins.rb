# frozen_string_literal: true

require_relative "../guards"

module RailgaugeProbe
  module Fence
    # An app that fetches its users' URLs looks the host up first, and declines the reserved networks. A stand-in lies
    # in one, so the call would be skipped unseen. This takes the stand-ins out of that network, as the app sees it.
    module PublicStandIns
      def self.hidden?(network, address)
        network.to_s == "#{HostNames::STAND_IN_NETWORK}0" && HostNames::STAND_INS.value?(address.to_s)
      end

      [:include?, :===].each do |name|
        Guards.wrap("IPAddr", name) { |original, (other)| original.call(other) && !hidden?(original.receiver, other) }
      end
      Guards.install_loaded
    end
  end
end
