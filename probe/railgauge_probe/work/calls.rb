# frozen_string_literal: true

module RailgaugeProbe
  module Work
    # Sees outside calls: each request of a web client, each connection that the fence refuses, and where others lead.
    module Calls
      # A request as its client wrote it. Each client draws another boundary for the parts of a body.
      def self.see(head, body, port)
        verb, target = head.split(" ", 3)
        host = head[/^host: *(\[[^\]]*\]|[^:\r]*)/in, 1]
        boundary = head[/^content-type:.*boundary="?([^";\r]+)/in, 1]
        content = boundary ? body.gsub(boundary, "boundary") : body
        Work.note("outside", "#{verb} #{host}:#{port}#{target} #{content}".strip)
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
