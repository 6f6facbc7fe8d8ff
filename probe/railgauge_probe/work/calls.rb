# frozen_string_literal: true

module RailgaugeProbe
  module Work
    # Sees outside calls: each request of Net::HTTP, each connection that the fence refuses, and where others lead.
    module Calls
      Guards.wrap("Net::HTTP", :request) do |original, arguments, block|
        http = original.receiver
        # Until it has started, it starts and calls this method again.
        Work.watching { see_request(http, arguments[0], arguments[1]) } if http.started?
        original.call(*arguments, &block)
      end

      def self.see_request(http, request, body)
        content = (body || request.body).to_s.b
        target = "#{request.method} #{http.address}:#{http.port}#{request.path}".b
        Work.note("outside", "#{target} #{content}".strip)
      end

      # Stands before the fence's judge of addresses, which gives the name of one that it refuses.
      module Judged
        def refused_host(kind, host, port)
          refused = super
          if kind == :tcp
            refused ? Work.note("outside", "connect to #{refused}") : Work.note("connections", "#{host}:#{port}")
          end
          refused
        end
      end

      if Guards.fenced?
        require_relative "../fence/address_check"
        Fence::AddressCheck.singleton_class.send(:prepend, Judged)
      end
    end
  end
end
