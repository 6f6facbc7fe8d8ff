# frozen_string_literal: true

require_relative "address_check"
require_relative "lookup_judge"
require_relative "socket_address"

module RailgaugeProbe
  module Fence
    # Stands in front of each method of Ruby's sockets that names an address. A refusal looks like a server that is
    # down, except that datagrams are dropped: nobody expects an error for one.
    module SocketJudge
      KERNEL_HOLDS = RailgaugeProbe.setting("guard") == "kernel"
      SINKS = {}

      def self.install
        Hook.around(TCPSocket, [:initialize], "SocketJudge.open_tcp")
        Hook.around(Socket.singleton_class, [:tcp], "SocketJudge.open_tcp")
        Hook.around(UNIXSocket, [:initialize], "SocketJudge.open_unix")
        Hook.around(Socket, [:connect, :connect_nonblock], "SocketJudge.connect")
        Hook.around(UDPSocket, [:connect], "SocketJudge.connect_udp")
        [BasicSocket, UDPSocket].each do |owner|
          Hook.around(owner, [:send, :sendmsg, :sendmsg_nonblock], "SocketJudge.deliver")
        end
        Hook.around(TCPServer, [:initialize], "SocketJudge.listen")
        Hook.around(UDPSocket, [:bind], "SocketJudge.listen")
        Hook.around(Socket, [:bind], "SocketJudge.bind")
        Hook.around(UNIXServer, [:initialize], "SocketJudge.serve_unix") unless KERNEL_HOLDS
        LookupJudge.install
      end

      def self.open_tcp(_receiver, arguments)
        refuse(refused_host(:tcp, arguments[0], arguments[1])) if judging?
        yield
      end

      def self.open_unix(_receiver, arguments)
        path = PathCheck.name_in(arguments.first)
        refuse(AddressCheck.refused_path(path)) if path && judging?
        yield
      end

      def self.connect(socket, arguments)
        target = judging? && refused_address(socket, arguments.first)
        arguments[0] = sink_for(socket, target).to_sockaddr if target
        yield
      end

      def self.connect_udp(socket, arguments)
        target = judging? && refused_host(:udp, arguments[0], arguments[1])
        arguments[0, 2] = sink_for(socket, target).ip_unpack if target
        yield
      end

      # After the message and the flags may come an address, or a host and a port.
      def self.deliver(socket, arguments)
        place = arguments[2]
        by_host = arguments[3].is_a?(Integer) || arguments[3].is_a?(String)
        addressed = place || by_host
        return yield unless addressed && judging?

        target = by_host ? refused_host(:udp, place, arguments[3]) : refused_address(socket, place)
        return yield unless target

        refuse(target) unless droppable?(socket, target)
        arguments.first.to_s.bytesize
      end

      def self.listen(socket, _arguments)
        result = yield
        address = socket.local_address
        OwnPorts.note(kind_of(socket), address.ip_address, address.ip_port) if address.ip? && Hook.in_main_ractor?
        result
      end

      def self.bind(socket, arguments, &call)
        path = path_in(arguments.first)
        return listen(socket, arguments, &call) unless path

        KERNEL_HOLDS ? yield : serve_unix(socket, [path], &call)
      end

      def self.serve_unix(_receiver, arguments)
        path = PathCheck.name_in(arguments.first)
        PathCheck.make(path) if path && !path.start_with?("\0")
        yield
      end

      # The probe's tables are closed to other Ractors. The kernel judges those where it can, and elsewhere they fail.
      def self.judging?
        !KERNEL_HOLDS || Hook.in_main_ractor?
      end

      def self.refused_host(kind, host, port)
        number = (port.to_s =~ /\A\d*\z/) ? port.to_i : Socket.getservbyname(port.to_s)
        AddressCheck.refused_host(kind, host.to_s, number & 0xffff)
      end

      # The address is an Addrinfo, or packed.
      def self.refused_address(socket, address)
        port, host = SocketAddress.port_and_host_in(address)
        return AddressCheck.refused_host(kind_of(socket), host, port) if host

        path = path_in(address)
        AddressCheck.refused_path(path) if path
      end

      def self.path_in(address)
        return (address.unix_path if address.unix?) if address.is_a?(Addrinfo)

        Socket.unpack_sockaddr_un(address) unless SocketAddress.port_and_host_in(address)
      rescue ArgumentError, TypeError, SocketError
        nil
      end

      def self.kind_of(socket)
        return :udp if socket.is_a?(UDPSocket)
        return :tcp if socket.is_a?(TCPSocket)

        (socket.getsockopt(Socket::SOL_SOCKET, Socket::SO_TYPE).int == Socket::SOCK_DGRAM) ? :udp : :tcp
      end

      # A resolver would wait a long time for its answer, so it is told at once.
      def self.droppable?(socket, target)
        kind_of(socket) == :udp && target =~ /:\d+\z/ && !target.end_with?(":#{AddressRules::DNS_PORT}")
      end

      # A socket of the probe's own that is never read, so that the client's writes need no watching.
      def self.sink_for(socket, target)
        refuse(target) unless droppable?(socket, target)

        family, host = over_ipv6?(socket) ? [Socket::AF_INET6, "::1"] : [Socket::AF_INET, "127.0.0.1"]
        sink = SINKS[family] ||= UDPSocket.new(family).tap { |fresh| fresh.bind(host, 0) }
        Addrinfo.udp(host, sink.local_address.ip_port)
      end

      # Java's sockets take either family, and have no address until they are bound.
      def self.over_ipv6?(socket)
        RUBY_ENGINE != "jruby" && socket.local_address.ipv6?
      end

      def self.refuse(target)
        raise Errno::ECONNREFUSED, "connect(2) for #{target.dup.force_encoding("UTF-8")}" if target
      end
      private_class_method :judging?, :refused_host, :refused_address, :path_in, :kind_of
      private_class_method :droppable?, :sink_for, :over_ipv6?
    end
  end
end
