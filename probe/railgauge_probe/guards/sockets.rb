# frozen_string_literal: true

module RailgaugeProbe
  module Guards
    # Has the probe judge Ruby's sockets, once the program has loaded them. It does so before the kernel too, since only
    # the probe knows the host's name and the app's line.
    module Sockets
      if Guards.fenced?
        Guards.on_load("Socket") do
          next if defined?(Fence::SocketJudge) || !defined?(::UDPSocket)

          require_relative "../fence/socket_judge"
          Fence::SocketJudge.install
        end

        # Ruby's own resolver asks the name server itself.
        Guards.wrap("Resolv", :each_address) do |original, (name), block|
          usual = original.receiver.equal?(::Resolv::DefaultResolver)
          original.call(usual ? Fence::HostNames.to_look_up(name.to_s) : name, &block)
        end
      end
    end
  end
end
